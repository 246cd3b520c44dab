package org.splitpen.cli.enrolment;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.Role;
import org.splitpen.api.Times;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Choices;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen invite}. */
@Command(
    name = "invite",
    description = {
      "Make a one-time invitation for a client, or for a coordinator.",
      "Whoever redeems it first gets the role, so pass it on as you would a password."
    },
    footer = "  splitpen invite web-1 --role signer --key web")
public final class InviteCommand implements Runnable {
  @Parameters(paramLabel = "NAME", description = "What the client will be called.")
  String name = "";

  @Option(
      names = "--role",
      required = true,
      paramLabel = "ROLE",
      description = "admin, signer, approver, auditor, or (at a cosigner) coordinator.")
  String role = "";

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "A key that a signer may use. Repeat it for more.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--pin-file",
      paramLabel = "F",
      description = "Holds a PIN that the client must give to sign. Default: no PIN.")
  @Nullable Path pinFile;

  @Option(
      names = "--until",
      paramLabel = "DATE",
      description =
          "When the enrolment ends: 2030-01-31 (its end, in UTC), or 2030-01-31T18:00:00Z.")
  @Nullable String until;

  @Option(
      names = "--valid-for",
      paramLabel = "TIME",
      description = "How long the invitation can be redeemed, such as 30m or 7d. Default: 24h.")
  @Nullable String validFor;

  @Option(
      names = "--replace",
      description = "Revoke the client of this name, once the invitation is redeemed.")
  boolean replace;

  private final Invocation call;

  public InviteCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Role chosen = Choices.pick("role", role, List.of(Role.values()), InviteCommand::aliases);
    String pin = pinFile == null ? null : SafeFiles.readPin(pinFile);
    Instant end = until == null ? null : Times.end(until);
    Long seconds = validFor == null ? null : Times.length(validFor).toSeconds();
    try (var party = call.connect()) {
      var ids = keys.stream().distinct().map(key -> Keys.named(party, key).id()).toList();
      var invited = party.invite(new NewInvitation(name, chosen, ids, pin, end, seconds, replace));
      call.report(invited, Names.printable(invited.invitation()) + "\n");
      call.note(
          "It works once, until %s, with: splitpen %s INVITATION"
              .formatted(
                  invited.expires().truncatedTo(ChronoUnit.SECONDS),
                  chosen == Role.COORDINATOR ? "pair" : "join"));
      if (chosen == Role.SIGNER && ids.isEmpty()) {
        call.note(
            "It grants no key. Later: splitpen client grant %s KEY".formatted(Quoting.shell(name)));
      }
    }
  }

  private static List<String> aliases(Role role) {
    return switch (role) {
      case ADMIN -> List.of("administrator");
      case SIGNER -> List.of("sign");
      case APPROVER -> List.of("approve");
      case AUDITOR -> List.of("audit");
      case COORDINATOR -> List.of();
    };
  }
}
