package org.splitpen.store.audit;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Names;
import org.splitpen.api.status.Status;
import org.splitpen.store.database.Sql;
import org.splitpen.store.webhook.Outbox;

/** What an administrator should look into. Clearing an alarm leaves its audit record. */
public final class Alarms {
  private static final Logger log = LoggerFactory.getLogger(Alarms.class);
  private static final int SHOWN = 50;

  private final Sql sql;
  private final AuditLog audit;

  public Alarms(Sql sql, AuditLog audit) {
    this.sql = sql;
    this.audit = audit;
  }

  /** One that is already raised only gets a new time, so that it cannot bury the others. */
  public void raise(String text) {
    if (raiseUnannounced(text)) {
      announce("alarm", text, Map.of("alarm", Names.printable(text)));
    }
  }

  /** For trouble with the webhook, which would feed on itself. Returns whether it is new. */
  public boolean raiseUnannounced(String text) {
    String line = Names.printable(text);
    if (sql.update("update alarm set time = ? where text = ?", Instant.now(), line) > 0) {
      return false;
    }
    log.warn("ALARM: {}", line);
    sql.update("insert into alarm (time, text) values (?, ?)", Instant.now(), line);
    audit.append(Event.of(Event.PARTY, "alarm").detail(line));
    return true;
  }

  /**
   * Tells the webhook, if there is one, once this transaction is durable. {@code text} is one plain
   * sentence, and may hold users' names as they are. {@code fields} become JSON.
   */
  public void announce(String event, String text, Map<String, ?> fields) {
    outbox().add(event, text, fields);
  }

  public Outbox outbox() {
    return new Outbox(sql);
  }

  public List<Status.Alarm> newest() {
    return sql.list(
        "select time, text from alarm order by position desc limit ?",
        row -> new Status.Alarm(Sql.time(row, "time"), row.getString("text")),
        SHOWN);
  }

  public void clear() {
    sql.update("delete from alarm");
  }
}
