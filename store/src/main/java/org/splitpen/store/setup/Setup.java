package org.splitpen.store.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Urls;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.OwnRow;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.database.Database;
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
      @Nullable String hsmUri,
      @Nullable Path hsmPinFile,
      @Nullable String adminPin) {

    @Override
    public String toString() {
      return "Options[" + dir + "]";
    }
  }

  private static final String TOKEN = "splitpen-shares";
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.[0-9]+){3}|\\[::1]");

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
      if (config.softhsmFolder() != null) {
        createSoftHsm(folder, config, options.hsmPinFile);
      }
      Identity identity = fill(folder, config, name, options);
      draft.keep();
      return identity;
    }
  }

  private static Identity fill(PartyFolder folder, Config config, String name, Options options) {
    var labels = Labels.fresh();
    SafeFiles.writePrivate(folder.database(), new byte[0]);
    try (Hsm hsm = folder.openHsm(config);
        Database database = new SqliteDatabase(folder.database())) {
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
    URI url = Urls.checked(options.url != null ? options.url : defaultUrl(options));
    return new Config(
        Config.VERSION,
        options.role,
        url.toString(),
        requireNonNullElse(options.listen, defaultListen(url)),
        requireNonNullElse(options.hsmUri, "pkcs11:token=" + TOKEN),
        options.hsmPinFile == null ? "hsm.pin" : options.hsmPinFile.toAbsolutePath().toString(),
        options.hsmUri == null ? "hsm" : null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  private static String defaultUrl(Options options) {
    if (options.listen == null) {
      return "https://localhost:" + (options.role == PartyRole.COORDINATOR ? 7443 : 7444);
    }
    return "https://" + options.listen.replaceFirst("^(0\\.0\\.0\\.0|\\[::]):", "localhost:");
  }

  private static String defaultListen(URI url) {
    String host = url.getHost();
    String address =
        LOOPBACK.matcher(host).matches() ? host.replace("localhost", "127.0.0.1") : "0.0.0.0";
    return address + ":" + (url.getPort() < 0 ? 443 : url.getPort());
  }
}
