package org.splitpen.store.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies every row between SQLite and PostgreSQL. The schemas say what there is to copy. */
final class TableCopy {
  private static final int ROWS_AT_ONCE = 64;

  private record Column(String name, boolean isBoolean, boolean numbersItself) {}

  private record Row(long id, List<@Nullable Object> values) {}

  private final String table;
  private final List<Column> columns;
  private final String names;

  private TableCopy(String table, Sql postgres) {
    this.table = table;
    this.columns =
        postgres.list(
            "select column_name, data_type = 'boolean', is_identity = 'YES'"
                + " from information_schema.columns"
                + " where table_schema = current_schema() and table_name = ?",
            row -> new Column(row.getString(1), row.getBoolean(2), row.getBoolean(3)),
            table);
    this.names = columns.stream().map(Column::name).collect(Collectors.joining(", "));
  }

  /** Within the caller's transaction. Returns how many rows there were. */
  static long toPostgres(Sql sqlite, Sql postgres) {
    return tables(sqlite, postgres).stream().mapToLong(it -> it.up(sqlite, postgres)).sum();
  }

  /** From one snapshot. Returns how many rows there were. */
  static long toSqlite(Sql postgres, Sql sqlite) {
    postgres.update("begin isolation level repeatable read, read only");
    try {
      // It holds no lock that a replica could wait for.
      postgres.update("set local idle_in_transaction_session_timeout = '1min'");
      return tables(sqlite, postgres).stream().mapToLong(it -> it.down(postgres, sqlite)).sum();
    } finally {
      postgres.update("rollback");
    }
  }

  // In the order of their making, so that each comes after those that it refers to.
  private static List<TableCopy> tables(Sql sqlite, Sql postgres) {
    return sqlite.list(
        "select name from sqlite_schema where type = 'table'"
            + " and name not like 'sqlite%' and name not like 'flyway%' order by rowid",
        row -> new TableCopy(row.getString(1), postgres));
  }

  private long up(Sql sqlite, Sql postgres) {
    String select =
        "select rowid, %s from %s where rowid > ? order by rowid limit ?".formatted(names, table);
    long copied = 0;
    List<Row> rows = sqlite.list(select, this::read, Long.MIN_VALUE, ROWS_AT_ONCE);
    while (!rows.isEmpty()) {
      copied += insert(postgres, rows);
      rows = sqlite.list(select, this::read, rows.getLast().id, ROWS_AT_ONCE);
    }
    for (Column column : columns) {
      if (column.numbersItself) {
        postgres.exists(
            "select setval(pg_get_serial_sequence(?, ?), max(%s)) from %s"
                .formatted(column.name, table),
            table,
            column.name);
      }
    }
    postgres.update("analyze " + table);
    return copied;
  }

  private long down(Sql postgres, Sql sqlite) {
    postgres.update("declare %s cursor for select 0, %s from %1$s".formatted(table, names));
    String fetch = "fetch %d from %s".formatted(ROWS_AT_ONCE, table);
    long copied = 0;
    List<Row> rows = postgres.list(fetch, this::read);
    while (!rows.isEmpty()) {
      copied += insert(sqlite, rows);
      rows = postgres.list(fetch, this::read);
    }
    return copied;
  }

  private int insert(Sql to, List<Row> rows) {
    String tuple = "(" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
    return to.update(
        "insert into %s (%s) values %s"
            .formatted(table, names, String.join(", ", Collections.nCopies(rows.size(), tuple))),
        rows.stream().flatMap(it -> it.values.stream()).toArray());
  }

  private Row read(ResultSet row) throws SQLException {
    var values = new ArrayList<@Nullable Object>();
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.getObject(i + 2);
      values.add(columns.get(i).isBoolean && value != null ? row.getBoolean(i + 2) : value);
    }
    return new Row(row.getLong(1), values);
  }
}
