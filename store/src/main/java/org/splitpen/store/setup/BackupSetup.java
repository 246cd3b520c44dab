package org.splitpen.store.setup;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.keys.Key;

/** {@code init --from-backup}: the same party in a new folder, suspended until it is confirmed. */
public final class BackupSetup {
  /** {@code withoutShare} names the keys whose sealing keys the HSM does not have. */
  public record Restored(Identity identity, Instant made, List<String> withoutShare) {}

  private BackupSetup() {}

  public static Restored init(Path file, Setup.Options options) {
    options.requireNoName("a backup");
    var folder = PartyFolder.at(options.dir());
    try (var draft = new DraftFolder(folder)) {
      // Under another name, since the settings mark a folder that is whole.
      Path settings = folder.root().resolve("backup.yaml");
      BackupFile.Manifest manifest = BackupFile.unpack(file, folder.root(), settings);
      if (manifest.role() != options.role()) {
        throw Problem.badRequest(
            "%s is a %s's backup".formatted(file, manifest.role()),
            "run splitpen %s init".formatted(manifest.role()));
      }
      Config onSqlite = configFor(Config.decode(SafeFiles.read(settings), file), manifest, options);
      Config config = options.applyDatabase(onSqlite);
      SafeFiles.delete(settings);
      folder.postgres(config).ifPresent(PostgresDatabase::requireUnused);
      Restored restored = suspend(folder, onSqlite, manifest.made());
      folder
          .postgres(config)
          .ifPresent(to -> {
            try (var from = new SqliteDatabase(folder.database())) {
              DatabaseMove.copy(from, to, config);
            }
            SafeFiles.delete(folder.database());
          });
      folder.writeConfig(config);
      draft.keep();
      return restored;
    }
  }

  private static Restored suspend(PartyFolder folder, Config config, Instant made) {
    try (var store = Store.open(folder, config)) {
      SafeFiles.writePublic(folder.identityFile(), Identity.FORMAT.encode(store.identity()));
      Administrator.enrol(store, folder, null, tables -> distrust(tables, made));
      return new Restored(
          store.identity(),
          made,
          store.read(tables -> tables.keys().all()).stream()
              .filter(key -> store.shares().highest(key.id()).map(key.run()::isAbove).orElse(true))
              .map(Key::name)
              .toList());
    }
  }

  private static void distrust(Tables tables, Instant made) {
    tables.audit().append(Event.of(Event.PARTY, "party.restore").detail("a backup of " + made));
    Administrator.revokeAll(tables);
    // Or a backup and its folder would be an admin-reset of which no peer hears.
    tables.countAdminReset();
    tables.suspension().begin(made, Instant.now());
    tables.replicas().urls().forEach(tables.replicas()::forget);
    tables.alarms().raise("this party was made again from a backup of " + made);
  }

  private static Config configFor(Config old, BackupFile.Manifest backup, Setup.Options options) {
    Config config = old.with("database", null).with("database-password-file", null);
    if (backup.hasToken() && options.hsmUri() != null) {
      // Its PIN would be tried on that other token, and its own would lie there unused.
      throw Problem.badRequest(
          "the backup holds its own SoftHSM token",
          "leave --hsm out; splitpen %s move changes the HSM afterwards".formatted(backup.role()));
    }
    if (backup.hasToken()) {
      config = config.with("softhsm-folder", BackupFile.HSM);
    }
    if (backup.hasPin()) {
      config = config.with("hsm-pin-file", BackupFile.PIN);
    } else if (options.hsmPinFile() == null && !Path.of(old.hsmPinFile()).isAbsolute()) {
      throw Problem.badRequest("the HSM's PIN is not in the backup", "give --hsm-pin-file");
    }
    return options.applyHsm(options.applyPlace(config)).checked();
  }
}
