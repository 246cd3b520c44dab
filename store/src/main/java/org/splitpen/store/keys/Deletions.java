package org.splitpen.store.keys;

import java.time.Instant;
import java.util.List;
import org.splitpen.store.database.Sql;

/** Keys on their way out, and the ids of those that are gone. */
public final class Deletions {
  private final Sql sql;

  public Deletions(Sql sql) {
    this.sql = sql;
  }

  /** Disables the key. A time that was set earlier stays. */
  public void schedule(String id, Instant time) {
    sql.update(
        "update signing_key set enabled = false, delete_at = coalesce(delete_at, ?) where id = ?",
        time,
        id);
  }

  public void putOff(String id, Instant time) {
    sql.update("update signing_key set delete_at = ? where id = ?", time, id);
  }

  public List<String> due(Instant now) {
    return sql.list(
        "select id from signing_key where delete_at <= ?", row -> row.getString(1), now);
  }

  /** Removes all of the key but its runs' numbers and its audit records. */
  public void erase(Key key) {
    String id = key.id();
    sql.update(
        "insert into deleted_key (id, coordinator) values (?, ?)", id, key.holders().getFirst());
    sql.update("delete from key_grant where key_id = ?", id);
    sql.update("delete from certificate_chain where key_id = ?", id);
    sql.update("delete from backup where key_id = ?", id);
    new ProtocolStates(sql).drop(id);
    sql.update("delete from signing_key where id = ?", id);
    sql.update("update key_run set state = 'ABORTED' where key_id = ? and state <> 'TAKEN'", id);
    sql.update("update key_run set prepared = null, commit_message = null where key_id = ?", id);
  }

  public boolean isGone(String id) {
    return sql.exists("select 1 from deleted_key where id = ?", id);
  }

  public List<String> gone() {
    return sql.list("select id from deleted_key order by id", row -> row.getString(1));
  }

  public List<String> goneOf(String coordinator) {
    return sql.list(
        "select id from deleted_key where coordinator = ? order by id",
        row -> row.getString(1),
        coordinator);
  }

  /** For a key that custodians have brought back. */
  public void forget(String id) {
    sql.update("delete from deleted_key where id = ?", id);
  }
}
