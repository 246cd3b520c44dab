package org.splitpen.cli.peers;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.client.Urls;
import org.splitpen.api.peers.PeerView;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code splitpen peer}. */
@Command(
    name = "peer",
    description = "Manage the other parties, as this one knows them.",
    footer = "  splitpen peer list")
public final class PeerCommands {
  private static final String NAME = "The peer's name.";

  private final Invocation call;

  public PeerCommands(Invocation call) {
    this.call = call;
  }

  /** How a peer is doing, in a few words. */
  public static String stateOf(PeerView peer) {
    if (peer.refused()) {
      return "refused after %d faults".formatted(peer.faults());
    }
    if (peer.isFellow()) {
      return "fellow holder";
    }
    return peer.reachable() ? "reachable" : "unreachable";
  }

  public static String stateOf(PeerView.Replica replica) {
    return replica.trouble() == null ? "ready" : "DOWN";
  }

  public static List<PeerView.Replica> replicasOf(PeerView peer) {
    return requireNonNullElse(peer.replicas(), List.of());
  }

  @Command(
      description = "List the peers, and whether they answer.",
      footer = "  splitpen peer list")
  void list() {
    try (var party = call.connect()) {
      var peers = party.peers();
      var table = new Table().row("NAME", "ROLE", "STATE", "FAULTS", "URL", "FINGERPRINT");
      for (PeerView it : peers) {
        table.row(it.name(), it.role(), stateOf(it), it.faults(), it.url(), it.fingerprint());
        for (PeerView.Replica replica : replicasOf(it)) {
          table.row(" ", "replica", stateOf(replica), " ", replica.url(), " ");
        }
      }
      call.report(peers, table.drain());
    }
  }

  @Command(
      description = {
        "Forget a peer's faults, and work with it again.",
        "A fault is a message that no honest party sends. Find its cause first, in splitpen audit list."
      },
      footer = "  splitpen peer clear cosigner")
  void clear(@Parameters(paramLabel = "NAME", description = NAME) String name) {
    try (var party = call.connect()) {
      call.done(party.clearPeer(fingerprintOf(party, name)), name + " has no faults now.");
    }
  }

  @Command(
      name = "set-url",
      description =
          "Tell a coordinator where a cosigner, or each of its replicas, is now. Its identity stays pinned.",
      footer = "  splitpen peer set-url cosigner https://b.example.com:7444")
  void setUrl(
      @Parameters(index = "0", paramLabel = "NAME", description = NAME) String name,
      @Parameters(
              index = "1..*",
              arity = "1..*",
              paramLabel = "URL",
              description = "All its addresses.")
          List<String> urls) {
    List<String> checked = Urls.distinct(urls);
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, "peer set-url"))) {
      call.done(
          party.setPeerUrls(fingerprintOf(party, name), checked),
          name + " is now at " + String.join(", ", checked));
    }
  }

  static String fingerprintOf(PartyClient party, String name) {
    return party.peers().stream()
        .filter(peer -> peer.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.UNKNOWN_PEER,
                "no peer is named \"%s\"".formatted(name),
                "see splitpen peer list"))
        .fingerprint();
  }
}
