package org.splitpen.store.setup;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;

/** {@code init --replica-of}: makes a folder from which the same party serves once more. */
public final class ReplicaSetup {
  private ReplicaSetup() {}

  /** Of {@code original} it needs only the settings and the identity, which hold no secret. */
  public static Identity init(Path original, Setup.Options options) {
    var source = PartyFolder.at(original);
    Config config = configFor(source, options).checked();
    Identity identity = Identity.read(source.identityFile());
    var folder = PartyFolder.at(options.dir());
    try (var draft = new DraftFolder(folder)) {
      SafeFiles.writePublic(folder.identityFile(), Identity.FORMAT.encode(identity));
      folder.postgres(config).ifPresent(PostgresDatabase::requireCurrent);
      // Opening it shows that the HSM and the database are this party's.
      try (var store = Store.open(folder, config)) {
        folder.writeConfig(config);
        store.change(tables -> add(tables, config));
      }
      draft.keep();
      return identity;
    }
  }

  // A URL that is listed already belongs to a machine that is being made anew.
  private static void add(Tables tables, Config config) {
    tables.replicas().put(config.address());
    tables.audit().append(Event.of(Event.PARTY, "replica.add").detail(config.url()));
  }

  private static Config configFor(PartyFolder source, Setup.Options options) {
    Config original = source.config(options.role());
    options.requireNoName("a replica");
    if (original.database() == null) {
      throw Problem.badRequest(
          "the %s in %s is on SQLite, which replicas cannot share"
              .formatted(options.role(), source.root()),
          "stop it, and run splitpen %s move-database".formatted(options.role()));
    }
    var place = Place.of(options);
    if (place.url().equals(original.address().toString())) {
      throw Problem.badRequest(
          "a replica needs an address of its own, and the other is at " + place.url(),
          "give another --url");
    }
    // A folder of copied settings will be thrown away, so no path may lead into it.
    Config config =
        Files.notExists(source.lockFile())
            ? original
            : original
                .with(
                    "audit-dir", requireNonNullElse(original.auditDir(), Config.DEFAULT_AUDIT_DIR))
                .leaving(source.root());
    return options.applyDatabase(options.applyHsm(place.applyTo(config)));
  }
}
