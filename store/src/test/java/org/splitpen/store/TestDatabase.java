package org.splitpen.store;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;

/** Both databases, for tests that must pass on either. */
public enum TestDatabase {
  SQLITE,
  POSTGRES;

  /** Makes one with empty tables, and returns what opens it. */
  public Supplier<Database> create(Path dir) {
    if (this == SQLITE) {
      Path file = emptyFile(dir);
      return () -> new SqliteDatabase(file);
    }
    PostgresAddress address = withTables(TestPostgres.shared().newDatabase(), dir);
    return () -> PostgresDatabase.open(address);
  }

  public static PostgresAddress withTables(PostgresAddress address, Path dir) {
    try (var empty = new SqliteDatabase(emptyFile(dir))) {
      PostgresDatabase.fill(address, empty, _ -> {});
    }
    return address;
  }

  private static Path emptyFile(Path dir) {
    Path file = dir.resolve("a ?#% b.db");
    SafeFiles.writePrivate(file, new byte[0]);
    return file;
  }
}
