package org.splitpen.store.clients;

import java.time.Instant;
import java.util.Optional;
import org.splitpen.store.database.Sql;

/** A backup holds old trust, which counts for nothing until an administrator has confirmed it. */
public final class Suspension {
  private final Sql sql;

  public Suspension(Sql sql) {
    this.sql = sql;
  }

  /** When the backup was made, if the party is suspended. */
  public Optional<Instant> since() {
    return sql.first("select backup_made from suspension", row -> Sql.time(row, "backup_made"));
  }

  /** Also voids whatever is good once, and may have been used since the backup. */
  public void begin(Instant backupMade, Instant noncesUpTo) {
    // A backup of a party that was itself unconfirmed holds the older trust.
    Instant since = since().orElse(backupMade);
    end();
    sql.update("insert into suspension (backup_made) values (?)", since);
    sql.update("delete from invitation");
    sql.update("delete from request");
    sql.update("update trusted_client set horizon = ? where horizon < ?", noncesUpTo, noncesUpTo);
  }

  /** Returns whether there was one. */
  public boolean end() {
    return sql.update("delete from suspension") > 0;
  }
}
