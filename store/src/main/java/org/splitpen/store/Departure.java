package org.splitpen.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.splitpen.store.database.Sql;
import org.splitpen.store.folder.Move;

/** Says that the party has left this database. Storing that is a move's commit point. */
public final class Departure {
  private final Sql sql;

  public Departure(Sql sql) {
    this.sql = sql;
  }

  public Optional<Move> move() {
    return sql.first(
        "select move from departure",
        row -> Move.FORMAT.decode(row.getString(1).getBytes(UTF_8), "the database's row"));
  }

  public void set(Move move) {
    clear();
    sql.update(
        "insert into departure (move) values (?)", new String(Move.FORMAT.encode(move), UTF_8));
  }

  public void clear() {
    sql.update("delete from departure");
  }
}
