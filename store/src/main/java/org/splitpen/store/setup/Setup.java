package org.splitpen.store.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.security.PublicKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.OwnRow;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.SoftHsm;
import org.splitpen.store.identity.Authority;
import org.splitpen.store.identity.HsmKey;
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
    String name =
        Names.checked(
            "the party's name", requireNonNullElse(options.name, options.role.toString()));
    if (options.contact != null) {
      Names.checked("the contact", options.contact);
    }
    Config config = configFor(options).checked();
    var folder = PartyFolder.at(options.dir);
    try (var draft = new DraftFolder(folder)) {
      folder.postgres(config).ifPresent(PostgresDatabase::requireUnused);
      if (config.softhsmFolder() != null) {
        createSoftHsm(folder, config, options.hsmPinFile);
      }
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
        var key = new HsmKey(hsm, labels.identityKey(), hsm.createSigningKey(labels.identityKey()));
        PublicKey auditKey = hsm.createSigningKey(labels.auditKey());
        var identity =
            Identity.signed(config.role().toString(), name, options.contact, key, auditKey);
        String pinKey = HexFormat.of().formatHex(PinHasher.newSealedKey(hsm, labels));
        String authority = new Authority(key).ownCertificate();
        Store.await(
            database.submit(
                new OwnRow(identity.fingerprint(), labels, authority, pinKey, 0)::insert));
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
        takeBack(hsm, labels, e);
        throw e;
      }
    }
  }

  // A token outside the folder would otherwise keep the keys of a party that never was.
  private static void takeBack(Hsm hsm, Labels labels, RuntimeException cause) {
    try {
      List.of(labels.identityKey(), labels.auditKey(), labels.pinKey()).forEach(hsm::destroy);
    } catch (Problem e) {
      cause.addSuppressed(e);
    }
  }

  private static void createSoftHsm(PartyFolder folder, Config config, @Nullable Path pinFile) {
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

  private static Config configFor(Options options) {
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
