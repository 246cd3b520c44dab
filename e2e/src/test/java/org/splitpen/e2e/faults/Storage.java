package org.splitpen.e2e.faults;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.store.database.Sql;

/** A party's database, as its operator reaches it. */
interface Storage extends AutoCloseable {
  /** What {@code init} needs for a replica to use it. */
  String optionsFor(int replica);

  Connection connect() throws SQLException;

  /** While the party serves. It takes the place of the last backup. */
  void backUp();

  /** While the party is stopped. */
  void restore();

  /** The first column of each row. */
  default List<String> list(String query) {
    return list(query, row -> row.getString(1));
  }

  default <T> List<T> list(String query, Sql.Mapper<T> mapper) {
    try (var connection = connect();
        var statement = connection.createStatement()) {
      // Or PostgreSQL's driver would hold every row at once.
      connection.setAutoCommit(false);
      statement.setFetchSize(1000);
      var found = new ArrayList<T>();
      try (var rows = statement.executeQuery(query)) {
        while (rows.next()) {
          found.add(mapper.map(rows));
        }
      }
      return found;
    } catch (SQLException e) {
      throw new AssertionError(query, e);
    }
  }

  default void run(String change) {
    try (var connection = connect();
        var statement = connection.createStatement()) {
      statement.execute(change);
    } catch (SQLException e) {
      throw new AssertionError(change, e);
    }
  }

  @Override
  void close();
}
