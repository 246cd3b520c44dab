package org.splitpen.cli.party;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.cli.enrolment.IdentityCard;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.setup.PartyMove;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code splitpen PARTY move}. */
@Command(
    name = "move",
    description = {
      "Take a stopped party, with its keys, clients and policies, to another HSM and folder.",
      "It gets a new identity, so its peers pair again and its clients rejoin. Once the new HSM has opened every share, the party's keys in the old one are destroyed. If it is cut short, run it again."
    },
    footer =
        "  ${COMMAND-FULL-NAME} --dir trial --to party --hsm PKCS11-URI --hsm-pin-file hsm.pin")
final class MoveCommand implements Runnable {
  private static final String AS_BEFORE = " Default: as before.";

  @Option(names = "--dir", required = true, paramLabel = "D", description = PartyCommands.FOLDER)
  Path dir = Path.of("");

  @Option(
      names = "--to",
      required = true,
      paramLabel = "NEW",
      description = "A new or empty folder.")
  Path to = Path.of("");

  @Mixin Storage storage = new Storage();

  @Option(names = "--name", paramLabel = "NAME", description = "The party's name." + AS_BEFORE)
  @Nullable String name;

  @Option(names = "--contact", paramLabel = "TEXT", description = "Whom to call." + AS_BEFORE)
  @Nullable String contact;

  @Option(names = "--url", paramLabel = "URL", description = "Where others reach it." + AS_BEFORE)
  @Nullable String url;

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS:PORT",
      description = "Default: as before, or with --url as init has it.")
  @Nullable String listen;

  @Option(
      names = "--monitor-listen",
      paramLabel = "ADDRESS:PORT",
      description =
          "For health and metrics, or off. Default: as before, or with --url as init has it.")
  @Nullable String monitor;

  @Option(
      names = "--afresh",
      description = "An earlier move was cut short, and its new folder is lost for good.")
  boolean afresh;

  private final Invocation call;
  private final PartyRole role;

  MoveCommand(Invocation call, PartyRole role) {
    this.call = call;
    this.role = role;
  }

  @Override
  public void run() {
    var options = storage.options(role, to, name, contact, url, listen, monitor);
    call.confirm(
        "this retires the %s in %s and destroys its keys in the old HSM, and nothing signs until its peers have paired again"
            .formatted(role, dir));
    PartyMove.Moved moved = PartyMove.run(dir, options, afresh);
    IdentityCard.of(moved.identity()).report(call);
    call.note(
        "The %s is now in %s, on %s, with %d %s. Its keys in the old HSM are destroyed."
            .formatted(
                role,
                to,
                moved.config().database() == null ? "SQLite" : "PostgreSQL",
                moved.keys(),
                moved.keys() == 1 ? "share" : "shares"));
    if (moved.config().softhsmFolder() != null) {
      call.note(Storage.SOFTWARE);
    }
    var folder = PartyFolder.at(to);
    if (Files.exists(folder.adminProfile())) {
      call.note("Its administrator's profile is " + folder.adminProfile());
    }
    String identity = Quoting.shell(to.resolve("identity.json"));
    call.note("Next:");
    call.note("  1. splitpen %s serve --dir %s".formatted(role, Quoting.shell(to)));
    call.note("  2. At the cosigner: splitpen invite NAME --role coordinator --replace");
    call.note("  3. At the coordinator: splitpen pair INVITATION --replace");
    if (role == PartyRole.COSIGNER) {
      call.note(
          "     At each other cosigner of its keys: splitpen holder add %s --replace NAME"
              .formatted(identity));
    }
    call.note(
        "  4. At each of this party's clients: splitpen rejoin %s %s"
            .formatted(moved.config().url(), identity));
    call.note(
        "  5. At the coordinator, to void old copies of the shares: splitpen key refresh --all");
  }
}
