package org.splitpen.store.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.replicas.Replicas;

/** {@code move-database}: takes a party that is stopped from SQLite to PostgreSQL. */
public final class DatabaseMove {
  private DatabaseMove() {}

  /** Returns where the SQLite file is now. */
  public static Path run(Path dir, PartyRole role, PostgresAddress to) {
    var folder = PartyFolder.at(dir);
    Config config = folder.config(role);
    if (config.database() != null) {
      throw Problem.badRequest(
          "the %s is on PostgreSQL already".formatted(role),
          "to change servers, use PostgreSQL's own tools and edit database in splitpen.yaml");
    }
    try (var _ = folder.lock()) {
      byte[] settings = folder.configWith(to);
      PostgresDatabase.requireUnused(to);
      // Opened first, so that the settings change only for a party that could start.
      Store.open(folder, config).close();
      try (var from = new SqliteDatabase(folder.database())) {
        copy(from, to, config);
      }
      SafeFiles.rewritePrivate(folder.configFile(), settings);
      Path old = retireSqlite(folder);
      try (var store = Store.open(folder, folder.config())) {
        store.change(tables ->
            tables.audit().append(Event.of(Event.PARTY, "party.move-database").detail(to.name())));
      }
      return old;
    }
  }

  static void copy(SqliteDatabase from, PostgresAddress to, Config config) {
    PostgresDatabase.fill(to, from, sql -> new Replicas(sql).put(config.address()));
  }

  // Under its old name, taking the setting away would start the party on a stale database.
  private static Path retireSqlite(PartyFolder folder) {
    Path old = folder.database().resolveSibling(folder.database().getFileName() + ".moved");
    try {
      return Files.move(folder.database(), old);
    } catch (IOException e) {
      throw Problem.badFile("rename", folder.database(), e);
    }
  }
}
