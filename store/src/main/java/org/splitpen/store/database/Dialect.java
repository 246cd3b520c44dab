package org.splitpen.store.database;

/** The little in which the two databases' SQL differs. */
enum Dialect {
  SQLITE("like", "migrations") {
    @Override
    void begin(Sql sql) {
      sql.update("begin immediate");
    }
  },
  POSTGRES("ilike", "migrations", "postgres") {
    // One writer among all replicas, as in SQLite. Each later statement sees all earlier writers.
    @Override
    void begin(Sql sql) {
      sql.update("begin isolation level read committed");
      sql.exists("select pg_advisory_xact_lock(0, 0)");
    }
  };

  final String likeInAnyCase;
  final String migrations;

  Dialect(String likeInAnyCase, String... folders) {
    this.likeInAnyCase = likeInAnyCase;
    this.migrations = String.join(" ", folders);
  }

  /** Begins a transaction that no other runs beside. */
  abstract void begin(Sql sql);
}
