package org.splitpen.store.database;

/** The little in which the two databases' SQL differs. */
enum Dialect {
  SQLITE("like") {
    @Override
    void begin(Sql sql) {
      sql.update("begin immediate");
    }
  },
  POSTGRES("ilike") {
    // One writer among all replicas, as in SQLite. Each later statement sees all earlier writers.
    @Override
    void begin(Sql sql) {
      sql.update("begin isolation level read committed");
      sql.exists("select pg_advisory_xact_lock(0, 0)");
    }
  };

  final String likeInAnyCase;

  Dialect(String likeInAnyCase) {
    this.likeInAnyCase = likeInAnyCase;
  }

  /** Begins a transaction that no other runs beside. */
  abstract void begin(Sql sql);
}
