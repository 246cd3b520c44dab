package org.splitpen.store.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Statements on one connection. Values are always bound, never spliced in. */
public final class Sql implements AutoCloseable {
  /** Makes a value of the current row. */
  public interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  private interface Execution<T> {
    T run(PreparedStatement statement) throws SQLException;
  }

  private final Connection connection;
  private final Dialect dialect;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  /** The operator for a LIKE that takes no notice of the case of ASCII letters. */
  public String likeInAnyCase() {
    return dialect.likeInAnyCase;
  }

  void begin() {
    dialect.begin(this);
  }

  /** Returns how many rows changed. */
  public int update(String statement, @Nullable Object... values) {
    return execute(statement, values, PreparedStatement::executeUpdate);
  }

  public <T> List<T> list(String query, Mapper<T> mapper, @Nullable Object... values) {
    return execute(
        query,
        values,
        statement -> {
          try (ResultSet rows = statement.executeQuery()) {
            var found = new ArrayList<T>();
            while (rows.next()) {
              found.add(mapper.map(rows));
            }
            return found;
          }
        });
  }

  public <T> Optional<T> first(String query, Mapper<T> mapper, @Nullable Object... values) {
    return list(query, mapper, values).stream().findFirst();
  }

  public boolean exists(String query, @Nullable Object... values) {
    return first(query, _ -> true, values).isPresent();
  }

  /** Times are stored as milliseconds since 1970. */
  public static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
  }

  /** A column of words separated by spaces. */
  public static List<String> words(ResultSet row, String column) throws SQLException {
    String words = row.getString(column);
    return words.isEmpty() ? List.of() : List.of(words.split(" ", -1));
  }

  public static Instant time(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }

  private <T> T execute(String text, @Nullable Object[] values, Execution<T> execution) {
    try {
      PreparedStatement statement = prepared.get(text);
      if (statement == null) {
        statement = connection.prepareStatement(text);
        prepared.put(text, statement);
      }
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, stored(values[i]));
      }
      return execution.run(statement);
    } catch (SQLException e) {
      // The driver finalises a statement that fails.
      prepared.remove(text);
      throw unavailable(e);
    }
  }

  private static @Nullable Object stored(@Nullable Object value) {
    return switch (value) {
      case Instant time -> time.toEpochMilli();
      // PostgreSQL refuses a NUL, and a refusal that quotes one must still be recorded.
      case String text -> text.replace('\0', '\uFFFD');
      case null, default -> value;
    };
  }

  static Problem unavailable(SQLException cause) {
    return unavailable(String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }

  public static Problem unavailable(String reason) {
    return new Problem(
        ProblemType.STORE_UNAVAILABLE,
        "the database failed: " + reason,
        "check the database and its disk; the party goes on by itself once they are back");
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw unavailable(e);
    }
  }
}
