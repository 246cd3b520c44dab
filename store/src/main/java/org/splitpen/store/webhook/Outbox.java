package org.splitpen.store.webhook;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.splitpen.api.Json;
import org.splitpen.api.Names;
import org.splitpen.store.database.Sql;

/** Announcements, from the transaction that causes each until the webhook has taken it. */
public final class Outbox {
  /** For each event, so that a flood of waiting requests cannot push an alarm out. */
  public static final int LONGEST = 1000;

  private final Sql sql;

  public Outbox(Sql sql) {
    this.sql = sql;
  }

  /** Returns whether it was shut. */
  public boolean open() {
    return sql.update("insert into webhook (one) values (1) on conflict do nothing") > 0;
  }

  /** Drops what waits, and takes no more until it is opened. */
  public void shut() {
    sql.update("delete from webhook");
    sql.update("delete from announcement");
  }

  /** When it is full, the oldest of this event makes room. */
  public void add(String event, String text, Map<String, ?> fields) {
    if (!sql.exists("select 1 from webhook")) {
      return;
    }
    Instant now = Instant.now();
    sql.update(
        """
        insert into announcement (id, time, event, text, fields, failures, due)
        values (?, ?, ?, ?, ?, 0, 0)\
        """,
        UUID.randomUUID().toString(),
        now,
        event,
        Names.printable(text),
        Json.MAPPER.writeValueAsString(new TreeMap<>(fields)));
    sql.update(
        """
        delete from announcement where event = ? and position <=
          (select position from announcement where event = ?
           order by position desc limit 1 offset ?)\
        """,
        event,
        event,
        LONGEST);
  }

  /** Those never tried come first, in order, so that failures cannot keep news waiting. */
  public Optional<Announcement> next(Instant now) {
    return sql.first(
        "select * from announcement where due <= ? order by due, position limit 1",
        row ->
            new Announcement(
                row.getString("id"),
                Sql.time(row, "time"),
                row.getString("event"),
                row.getString("text"),
                row.getString("fields"),
                row.getInt("failures")),
        now);
  }

  public void postpone(Announcement failed, Instant until) {
    sql.update(
        "update announcement set failures = failures + 1, due = ? where id = ?",
        until,
        failed.id());
  }

  /** Cuts every pause short, for when the webhook may have been mended. */
  public void hasten(Instant now) {
    sql.update("update announcement set due = ? where due > ?", now, now);
  }

  public void remove(Announcement announcement) {
    sql.update("delete from announcement where id = ?", announcement.id());
  }
}
