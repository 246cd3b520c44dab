package org.splitpen.store.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.SoftHsm;
import org.splitpen.store.sealing.Labels;
import org.splitpen.store.sealing.PinHasher;

/** {@code init}: makes a party's folder, whole or not at all. */
public final class Setup {
  /** What the operator chose. All that is left out has a default. */
  public record Options(
      PartyRole role,
      Path dir,
      @Nullable String name,
      @Nullable String contact,
      @Nullable String url,
      @Nullable String listen,
      @Nullable String monitorListen,
      @Nullable String hsmUri,
      @Nullable Path hsmPinFile,
      @Nullable PostgresAddress database,
      @Nullable String adminPin) {

    void requireFitNames() {
      if (name != null) {
        Names.checked("the party's name", name);
      }
      if (contact != null) {
        Names.checked("the contact", contact);
      }
    }

    /** Another folder's settings, with the addresses that were chosen for this one, if any were. */
    Config applyPlace(Config config) {
      var place = Place.of(this);
      if (url != null) {
        return place.applyTo(config);
      }
      // Others still know it by its URL.
      Config moved = listen == null ? config : config.with("listen", place.listen());
      return monitorListen == null ? moved : moved.with("monitor-listen", place.monitor());
    }

    void requireNoName(String source) {
      if (name != null || contact != null) {
        throw Problem.badRequest(
            "%s has its party's name and contact".formatted(source),
            "leave --name and --contact out");
      }
    }

    /** Another folder's settings, with the HSM that was chosen for this one, if any was. */
    Config applyHsm(Config config) {
      Config moved =
          hsmUri == null ? config : config.with("hsm", hsmUri).with("softhsm-folder", null);
      return hsmPinFile == null ? moved : moved.with("hsm-pin-file", hsmPinFile.toAbsolutePath());
    }

    Config applyDatabase(Config config) {
      return database == null
          ? config
          : config
              .with("database", database.url())
              .with("database-password-file", database.passwordFile());
    }

    @Override
    public String toString() {
      return "Options[" + dir + "]";
    }
  }

  private static final String TOKEN = "splitpen-shares";

  private Setup() {}

  public static Identity init(Options options) {
    options.requireFitNames();
    String name = requireNonNullElse(options.name, options.role.toString());
    Config config = configFor(options).checked();
    var folder = PartyFolder.at(options.dir);
    try (var draft = new DraftFolder(folder)) {
      folder.postgres(config).ifPresent(PostgresDatabase::requireUnused);
      createOwnToken(folder, config, options.hsmPinFile);
      Identity identity = fill(folder, config, name, options);
      draft.keep();
      if (config.database() != null) {
        SafeFiles.delete(folder.database());
      }
      return identity;
    }
  }

  private static Identity fill(PartyFolder folder, Config config, String name, Options options) {
    var labels = Labels.fresh();
    SafeFiles.writePrivate(folder.database(), new byte[0]);
    try (Hsm hsm = folder.openHsm(config);
        var database = new SqliteDatabase(folder.database())) {
      try {
        var keys = OwnKeys.create(hsm, labels, config.role(), name, options.contact);
        Identity identity = keys.identity();
        Store.await(database.submit(keys.row(PinHasher.newSealedKey(hsm, labels))::insert));
        Administrator.enrol(
            new Store(config, identity, hsm, database),
            folder,
            options.adminPin,
            tables -> tables.audit().append(Event.of(Event.PARTY, "party.init")));
        SafeFiles.writePublic(folder.identityFile(), Identity.FORMAT.encode(identity));
        // Made in SQLite and then moved, so that PostgreSQL too gets all of a party or nothing.
        folder.postgres(config).ifPresent(to -> DatabaseMove.copy(database, to, config));
        folder.writeConfig(config);
        return identity;
      } catch (RuntimeException e) {
        OwnKeys.takeBack(hsm, labels, e);
        throw e;
      }
    }
  }

  /** Does nothing if the settings name a token outside the folder. */
  static void createOwnToken(PartyFolder folder, Config config, @Nullable Path pinFile) {
    if (config.softhsmFolder() == null) {
      return;
    }
    String pin = pinFile == null ? SoftHsm.newPin() : SafeFiles.readPin(pinFile);
    if (pin.length() < 4 || pin.getBytes(UTF_8).length > Limits.PIN_BYTES) {
      throw Problem.badRequest("SoftHSM takes a PIN of 4 to 255 bytes", "choose another");
    }
    if (pinFile == null) {
      SafeFiles.writePrivate(
          folder.root().resolve(config.hsmPinFile()), (pin + "\n").getBytes(UTF_8));
    }
    new SoftHsm(folder.root().resolve(config.softhsmFolder())).createToken(TOKEN, pin);
  }

  static Config configFor(Options options) {
    if (options.hsmUri != null && options.hsmPinFile == null) {
      throw Problem.badRequest("the HSM needs its PIN", "give --hsm-pin-file too");
    }
    var place = Place.of(options);
    PostgresAddress database = options.database;
    return new Config(
        Config.VERSION,
        options.role,
        place.url(),
        place.listen(),
        place.monitor(),
        requireNonNullElse(options.hsmUri, "pkcs11:token=" + TOKEN),
        options.hsmPinFile == null ? "hsm.pin" : options.hsmPinFile.toAbsolutePath().toString(),
        options.hsmUri == null ? "hsm" : null,
        database == null ? null : database.url(),
        database == null ? null : Objects.toString(database.passwordFile(), null),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
