package org.splitpen.store.folder;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.database.Database;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.PostgresDatabase;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.hsm.HsmAddress;
import org.splitpen.store.hsm.SoftHsm;
import org.splitpen.store.hsm.Token;

/** The files of one party. */
public final class PartyFolder {
  private final Path root;

  private PartyFolder(Path root) {
    this.root = root;
  }

  public static PartyFolder at(Path root) {
    return new PartyFolder(root.toAbsolutePath().normalize());
  }

  public Path root() {
    return root;
  }

  public Path identityFile() {
    return root.resolve("identity.json");
  }

  public Path adminProfile() {
    return root.resolve("admin.profile");
  }

  public Path database() {
    return root.resolve("splitpen.db");
  }

  public Path configFile() {
    return root.resolve("splitpen.yaml");
  }

  public Path auditFolder(Config config) {
    return root.resolve(requireNonNullElse(config.auditDir(), Config.DEFAULT_AUDIT_DIR));
  }

  public Path lockFile() {
    return root.resolve("lock");
  }

  /** Holds a {@link Move} while that fills this folder. */
  public Path movingFile() {
    return root.resolve("moving.json");
  }

  /** Holds the {@link Move} that retired this folder. */
  public Path movedFile() {
    return root.resolve("moved.json");
  }

  /** The settings are written last, so they mark a folder that is whole. */
  public boolean isInitialised() {
    return Files.exists(configFile());
  }

  public Config config() {
    Move.in(movedFile()).ifPresent(Move::refuse);
    if (Files.notExists(configFile()) && Files.exists(movingFile())) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "the move to %s is not finished".formatted(root),
          "run the same move again");
    }
    if (Files.notExists(configFile())) {
      throw new Problem(
          ProblemType.BAD_FILE,
          root + " is not a party's folder: it has no splitpen.yaml",
          "check --dir, or run init first");
    }
    return Config.decode(SafeFiles.read(configFile()), configFile());
  }

  /** The settings, if this folder is a party's of that role. */
  public Config config(PartyRole role) {
    Config config = config();
    if (config.role() != role) {
      throw Problem.badRequest(
          "%s is a %s's folder, not a %s's".formatted(root, config.role(), role),
          "run splitpen %s, or check --dir".formatted(config.role()));
    }
    return config;
  }

  public void writeConfig(Config config) {
    SafeFiles.writePrivate(configFile(), ConfigText.of(config));
  }

  /** The settings' text with a database added, and with all that its operator has written. */
  public byte[] configWith(PostgresAddress database) {
    byte[] text = ConfigText.adding(SafeFiles.read(configFile()), database);
    var _ = Config.decode(text, configFile());
    return text;
  }

  public Hsm openHsm(Config config) {
    String own = config.softhsmFolder();
    return new Token(
        HsmAddress.parse(config.hsm()),
        root.resolve(config.hsmPinFile()),
        own == null ? null : new SoftHsm(root.resolve(own)));
  }

  public Database openDatabase(Config config) {
    return postgres(config)
        .<Database>map(PostgresDatabase::open)
        .orElseGet(() -> new SqliteDatabase(database()));
  }

  public Optional<PostgresAddress> postgres(Config config) {
    String passwordFile = config.databasePasswordFile();
    return Optional.ofNullable(config.database())
        .map(url ->
            new PostgresAddress(url, passwordFile == null ? null : root.resolve(passwordFile)));
  }

  /** Claims the folder until the result is closed or the process ends. */
  public FolderLock lock() {
    return new FolderLock(lockFile());
  }
}
