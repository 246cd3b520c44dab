package org.splitpen.cli.status;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.status.Status;
import org.splitpen.cli.certs.Expiry;
import org.splitpen.cli.peers.PeerCommands;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;

/** {@code splitpen status}. */
@Command(
    name = "status",
    description = {
      "Show how the party, its HSM and its peers are doing, which keys could not be recovered, and which certificates end within 30 days.",
      "Exits 1 if the HSM is unavailable. At a coordinator, exits 4 if a cosigner is unreachable, and 3 if one is refused for its faults."
    },
    footer = "  splitpen status")
public final class StatusCommand implements Runnable {
  private static final int NAMES_SHOWN = 8;

  private final Invocation call;

  public StatusCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    try (var party = call.connect()) {
      Status status = party.status();
      call.report(status, describe(status));
      judge(status);
    }
  }

  static String describe(Status status) {
    var table =
        new Table()
            .row(
                "party",
                "%s at %s".formatted(Profile.describe(status.role(), status.name()), status.url()))
            .row("fingerprint", status.fingerprint())
            .row("version", status.version())
            .row("you", "%s (%s)".formatted(status.client(), status.clientRole()))
            .row("HSM", describe(status.hsm()))
            .row("keys", keysOf(status));
    for (Status.Risk risk : status.unrecoverable()) {
      table
          .row("AT RISK", someOf(risk.keys()) + ": " + risk.reason())
          .row(" ", "next: " + risk.next());
    }
    if (!status.expiring().isEmpty()) {
      dated(table, "CERTIFICATE", status.expiring(), end -> Expiry.describe(end, status.time()));
      table.row(" ", "next: renew with splitpen cert request and splitpen cert import");
    }
    dated(
        table,
        "deleting",
        status.deleting(),
        time -> "at " + time + ", unless splitpen key enable comes first");
    if (!status.awaitingRefresh().isEmpty()) {
      table.row(
          "restored",
          someOf(status.awaitingRefresh())
              + ": to be refreshed once every holder has its share, its pins and the committee");
    }
    for (CommitteeView committee : status.committees()) {
      table.row(
          "committee",
          "%s, epoch %d, any %d of %d: %s"
              .formatted(
                  committee.name(),
                  committee.epoch(),
                  committee.threshold(),
                  committee.custodians(),
                  committee.sheets().describe()));
    }
    for (PeerView peer : status.peers()) {
      String url = peer.url() == null ? "" : " at " + peer.url();
      table.row(
          "peer",
          Profile.describe(peer.role(), peer.name()) + url + ": " + PeerCommands.stateOf(peer));
      for (PeerView.Replica replica : PeerCommands.replicasOf(peer)) {
        table.row(" ", "replica at %s: %s".formatted(replica.url(), PeerCommands.stateOf(replica)));
      }
    }
    if (status.peers().isEmpty()) {
      table.row(
          "peer",
          status.role() == PartyRole.COORDINATOR
              ? "none; see splitpen pair --help"
              : "none; run splitpen invite NAME --role coordinator");
    }
    for (Status.Alarm alarm : status.alarms()) {
      table.row("ALARM", alarm.time().truncatedTo(ChronoUnit.SECONDS) + " " + alarm.text());
    }
    return table.drain();
  }

  /** Fails if nothing can be signed. The HSM comes first: without it no peer can be reached. */
  public static void judge(Status status) {
    if (!status.hsm().available()) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "the HSM is unavailable: "
              + requireNonNullElse(status.hsm().trouble(), "it does not answer"),
          "bring it back; the party then resumes by itself");
    }
    if (status.suspended() != null) {
      throw new Problem(
          ProblemType.SUSPENDED,
          "the party was made again from a backup of %s, and is suspended"
              .formatted(status.suspended()),
          "run splitpen config confirm");
    }
    for (PeerView peer :
        status.role() == PartyRole.COORDINATOR ? status.peers() : List.<PeerView>of()) {
      String who = Profile.describe(peer.role(), peer.name());
      if (peer.refused()) {
        throw new Problem(
            ProblemType.PEER_REFUSED,
            who + " is " + PeerCommands.stateOf(peer),
            "find the cause in splitpen audit list, then run: splitpen peer clear "
                + Quoting.shell(peer.name()));
      }
      if (!peer.reachable()) {
        throw new Problem(
            ProblemType.PARTY_UNREACHABLE,
            requireNonNullElse(peer.trouble(), "cannot reach " + who),
            "see that it runs; its keys sign again as soon as it answers");
      }
    }
  }

  private static String describe(Status.Hsm hsm) {
    return "token %s, %s%s"
        .formatted(
            hsm.token(),
            hsm.available() ? "available" : "UNAVAILABLE",
            hsm.software() ? " (SoftHSM: files and a PIN, not hardware)" : "");
  }

  private static void dated(
      Table table, String heading, List<Status.Dated> keys, Function<Instant, String> when) {
    keys.stream()
        .limit(NAMES_SHOWN)
        .forEach(it -> table.row(heading, it.key() + ": " + when.apply(it.time())));
    if (keys.size() > NAMES_SHOWN) {
      table.row(heading, "and %d more (see --json)".formatted(keys.size() - NAMES_SHOWN));
    }
  }

  private static String someOf(List<String> names) {
    int shown = Math.min(names.size(), NAMES_SHOWN);
    return String.join(", ", names.subList(0, shown))
        + (shown == names.size()
            ? ""
            : " and %d more (see --json)".formatted(names.size() - shown));
  }

  private static String keysOf(Status status) {
    return status.keysWithoutBackup() == 0
        ? String.valueOf(status.keys())
        : "%d, of which %d with no backup (lost if either party is lost)"
            .formatted(status.keys(), status.keysWithoutBackup());
  }
}
