package org.splitpen.cli.party;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.cli.enrolment.IdentityCard;
import org.splitpen.cli.shell.Destination;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.setup.AdminReset;
import org.splitpen.store.setup.BackupFile;
import org.splitpen.store.setup.BackupSetup;
import org.splitpen.store.setup.DatabaseMove;
import org.splitpen.store.setup.PartyBackup;
import org.splitpen.store.setup.ReplicaSetup;
import org.splitpen.store.setup.Setup;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code splitpen coordinator} and {@code splitpen cosigner}. */
@Command(
    description = "Make, run and rescue a ${COMMAND-NAME}.",
    footer = "  splitpen ${COMMAND-NAME} init --dir /var/lib/splitpen")
public final class PartyCommands {
  static final String FOLDER = "The party's folder.";

  private final Invocation call;
  private final PartyRole role;

  private PartyCommands(Invocation call, PartyRole role) {
    this.call = call;
    this.role = role;
  }

  public static CommandLine commandLine(Invocation call, PartyRole role) {
    return new CommandLine(new PartyCommands(call, role))
        .addSubcommand(new MoveCommand(call, role));
  }

  @Command(
      description = "Make a party: its identity, HSM keys, database and first administrator.",
      footer = "  ${COMMAND-FULL-NAME} --dir /var/lib/splitpen --url https://a.example.com:7443")
  void init(
      @Option(names = "--dir", required = true, paramLabel = "D", description = FOLDER) Path dir,
      @Option(names = "--name", paramLabel = "NAME", description = "Default: its role.")
          @Nullable String name,
      @Option(names = "--contact", paramLabel = "TEXT", description = "Whom to call about it.")
          @Nullable String contact,
      @Option(
              names = "--url",
              paramLabel = "URL",
              description =
                  "Where others reach it. Default: https://localhost:7443, or :7444 for a cosigner.")
          @Nullable String url,
      @Option(
              names = "--listen",
              paramLabel = "ADDRESS:PORT",
              description =
                  "Default: the URL's port, on every interface unless its host is loopback.")
          @Nullable String listen,
      @Option(
              names = "--monitor-listen",
              paramLabel = "ADDRESS:PORT",
              description =
                  "For health and metrics, or off. Default: loopback, 2000 above the other port.")
          @Nullable String monitor,
      @Mixin Storage storage,
      @Option(
              names = "--replica-of",
              paramLabel = "DIR",
              description =
                  "Serve as the party in DIR too, from its database and HSM. A copy of its splitpen.yaml and identity.json will do.")
          @Nullable Path original,
      @Option(
              names = "--from-backup",
              paramLabel = "FILE",
              description =
                  "Make the party of this backup again. It is suspended until config confirm.")
          @Nullable Path backup,
      @Option(names = "--if-missing", description = "Succeed if the party is already there.")
          boolean ifMissing) {
    var folder = PartyFolder.at(dir);
    if (ifMissing && folder.isInitialised() && folder.config().role() == role) {
      call.note("%s already holds a %s; nothing was changed.".formatted(dir, role));
      IdentityCard.of(Identity.read(folder.identityFile())).report(call);
      return;
    }
    if (storage.database == null && original != null && storage.passwordFile != null) {
      storage.database = PartyFolder.at(original).config(role).database();
    }
    var options = storage.options(role, dir, name, contact, url, listen, monitor);
    if (original != null && backup != null) {
      throw Problem.badRequest("--replica-of and --from-backup exclude each other", "give one");
    } else if (original != null) {
      initReplica(original, options);
    } else if (backup != null) {
      initFromBackup(backup, options);
    } else {
      IdentityCard.of(Setup.init(options)).report(call);
      if (options.hsmUri() == null) {
        call.note(Storage.SOFTWARE);
      }
    }
    if (original == null) {
      call.note("Its administrator's profile is " + folder.adminProfile());
    }
    call.note("Start it with: splitpen %s serve --dir %s".formatted(role, Quoting.shell(dir)));
  }

  private void initReplica(Path original, Setup.Options options) {
    IdentityCard.of(ReplicaSetup.init(original, options)).report(call);
    call.note("Clients that have joined already learn of it by: splitpen replica use");
    if (role == PartyRole.COSIGNER) {
      call.note("A coordinator that has paired already, by: splitpen peer set-url NAME URL...");
    }
  }

  private void initFromBackup(Path backup, Setup.Options options) {
    BackupSetup.Restored restored = BackupSetup.init(backup, options);
    IdentityCard.of(restored.identity()).report(call);
    call.note(
        "The backup is of %s. Its administrators are revoked, and its invitations and approvals void."
            .formatted(restored.made()));
    if (!restored.withoutShare().isEmpty()) {
      call.note(
          "The HSM cannot unseal these keys, which need custodians unless they were deleted: "
              + String.join(", ", restored.withoutShare()));
    }
    call.note("Once it runs, it serves nobody else until you run: splitpen config confirm");
  }

  @Command(
      description = {
        "Write the party's database, settings and identity to one file, while it serves.",
        "If its HSM is the folder's own SoftHSM, that goes in too, and the file is then a secret."
      },
      footer = "  ${COMMAND-FULL-NAME} --dir /var/lib/splitpen --out /mnt/backup/splitpen.zip")
  void backup(
      @Option(names = "--dir", required = true, paramLabel = "D", description = FOLDER) Path dir,
      @Option(names = "--out", required = true, paramLabel = "FILE", description = "Write it here.")
          Path out) {
    Destination.check(out);
    BackupFile.Manifest made = PartyBackup.write(dir, role, out);
    call.done(
        made,
        "Wrote %s. %s"
            .formatted(
                out,
                made.hasToken()
                    ? "It holds the SoftHSM token %s its PIN, and so this party's shares: guard it as a secret."
                        .formatted(made.hasPin() ? "and" : "without")
                    : "It holds no SoftHSM token: its shares open only with this party's HSM."));
  }

  /** Gives the help and the usage errors. The launcher hands a valid call to the server. */
  @Command(
      description = "Serve until SIGTERM, logging to stderr. The port opens when it is ready.",
      footer = "  ${COMMAND-FULL-NAME} --dir /var/lib/splitpen")
  @SuppressWarnings("DoNotCallSuggester") // Only picocli calls it.
  void serve(
      @Option(names = "--dir", required = true, paramLabel = "D", description = FOLDER) Path dir) {
    throw Problem.badRequest(
        "serve takes a folder and nothing else",
        "run: splitpen %s serve --dir %s".formatted(role, Quoting.shell(dir)));
  }

  @Command(
      name = "move-database",
      description = {
        "Move the party from SQLite to PostgreSQL, so that it can have replicas.",
        "Stop it first. If the copy fails, it stays on SQLite."
      },
      footer = "  ${COMMAND-FULL-NAME} --dir party --database jdbc:postgresql://db/splitpen")
  void moveDatabase(
      @Option(names = "--dir", required = true, paramLabel = "D", description = FOLDER) Path dir,
      @Option(
              names = "--database",
              required = true,
              paramLabel = "JDBC-URL",
              description = Storage.DATABASE)
          String database,
      @Option(names = "--database-password-file", paramLabel = "F", description = Storage.PASSWORD)
          @Nullable Path passwordFile) {
    var to = new PostgresAddress(database, passwordFile);
    Path old = DatabaseMove.run(dir, role, to);
    call.done(
        Map.of("database", to.name(), "old_database", old.toString()),
        "The %s is now on %s. Start it, and once it signs, delete %s"
            .formatted(role, to.name(), old));
  }

  @Command(
      name = "admin-reset",
      description = {
        "Revoke every administrator, and write a new admin.profile.",
        "For when the profile is lost. It works while the party serves, and raises an alarm here and at its peers."
      },
      footer = "  ${COMMAND-FULL-NAME} --dir /var/lib/splitpen")
  void adminReset(
      @Option(names = "--dir", required = true, paramLabel = "D", description = FOLDER) Path dir,
      @Option(
              names = "--hsm-pin-file",
              paramLabel = "F",
              description = "Holds the HSM's PIN. Default: the file that the party serves with.")
          @Nullable Path hsmPinFile) {
    call.confirm("this revokes every administrator of the %s in %s".formatted(role, dir));
    AdminReset.run(dir, role, hsmPinFile);
    Path profile = PartyFolder.at(dir).adminProfile();
    call.done(
        Map.of("profile", profile.toString()),
        "Every administrator is revoked. The new one's profile is " + profile);
  }
}
