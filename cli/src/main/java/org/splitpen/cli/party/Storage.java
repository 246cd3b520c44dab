package org.splitpen.cli.party;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.setup.Setup;
import picocli.CommandLine.Option;

/** The options that choose a new folder's HSM and database. */
final class Storage {
  static final String DATABASE =
      "An empty PostgreSQL database, such as jdbc:postgresql://db:5432/splitpen?user=splitpen.";
  static final String PASSWORD = "Holds the database's password.";
  static final String SOFTWARE =
      "Its HSM is SoftHSM, which is files and a PIN: guard this folder as a secret.";

  @Option(
      names = "--hsm",
      paramLabel = "PKCS11-URI",
      description =
          "Such as pkcs11:token=NAME?module-path=/path/lib.so. Default: a new SoftHSM token in the folder.")
  @Nullable String hsm;

  @Option(names = "--hsm-pin-file", paramLabel = "F", description = "Holds the HSM's PIN.")
  @Nullable Path hsmPinFile;

  @Option(
      names = "--database",
      paramLabel = "JDBC-URL",
      description = DATABASE + " Default: SQLite, in the folder.")
  @Nullable String database;

  @Option(names = "--database-password-file", paramLabel = "F", description = PASSWORD)
  @Nullable Path passwordFile;

  Setup.Options options(
      PartyRole role,
      Path dir,
      @Nullable String name,
      @Nullable String contact,
      @Nullable String url,
      @Nullable String listen,
      @Nullable String monitor) {
    if (database == null && passwordFile != null) {
      throw Problem.badRequest(
          "--database-password-file needs --database", "give its JDBC URL too");
    }
    var postgres = database == null ? null : new PostgresAddress(database, passwordFile);
    return new Setup.Options(
        role, dir, name, contact, url, listen, monitor, hsm, hsmPinFile, postgres, null);
  }
}
