package org.splitpen.party.peers;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Step;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.peers.Peer;
import org.springframework.stereotype.Component;

/** What follows when a step refuses a message (docs/protocol.md, section 7). */
@Component
public final class Faults {
  private final Store store;

  Faults(Store store) {
    this.store = store;
  }

  /** Runs a step. {@code holders} are fingerprints in order of index, as far as they are known. */
  public <T> T judging(List<String> holders, Step<T> step) {
    try {
      return step.run();
    } catch (ProtocolFailure failure) {
      throw switch (failure) {
        case PeerFault fault -> count(holders.get(fault.culprit() - 1), fault);
        case OutOfStep mismatch -> outOfStep(mismatch);
      };
    }
  }

  /** The peer, if protocols may run with it now. */
  public static Peer welcome(Tables tables, String fingerprint) {
    Peer peer =
        tables
            .peers()
            .find(fingerprint)
            .filter(Peer::pinned)
            .orElseThrow(() ->
                new Problem(
                    ProblemType.UNPINNED_HOLDER,
                    "the key's other holder is no longer pinned here",
                    "pair the two parties again; after a restore, with --replace"));
    String next = "find out why from the alarms in splitpen status, then run splitpen peer clear";
    if (peer.isRefused()) {
      throw new Problem(
          ProblemType.PEER_REFUSED,
          "%s is refused: it broke the protocol %d times".formatted(peer.describe(), peer.faults()),
          next);
    }
    if (peer.lastFault() != null) {
      Duration pause = Duration.ofSeconds(1L << (peer.faults() - 1));
      if (Duration.between(peer.lastFault(), Instant.now()).abs().compareTo(pause) < 0) {
        throw new Problem(
            ProblemType.PEER_REFUSED,
            "%s broke the protocol, and is refused for %d s after that"
                .formatted(peer.describe(), pause.toSeconds()),
            next);
      }
    }
    return peer;
  }

  private Problem count(String culprit, PeerFault fault) {
    return store.write(tables -> {
      tables.peers().countFault(culprit);
      Peer peer = tables.peers().find(culprit).orElseThrow();
      String detail = "%s broke the protocol: %s".formatted(peer.describe(), fault.getMessage());
      tables
          .alarms()
          .raise("%s (fault %d of %d)".formatted(detail, peer.faults(), Limits.PEER_FAULTS));
      return new Problem(
          ProblemType.PEER_FAULT,
          detail,
          "treat that party as compromised or failing until you know why");
    });
  }

  private static Problem outOfStep(OutOfStep mismatch) {
    String detail = String.valueOf(mismatch.getMessage());
    return switch (mismatch.reason()) {
      case NO_MEMORY ->
          new Problem(ProblemType.OVERLOADED, detail, "try again, or raise pool-memory-mib");
      case FROZEN -> StoredState.frozen("the key");
      case OTHER_MATERIAL -> SealedMaterial.lacking(detail);
      case OTHER_VERSION ->
          new Problem(
              ProblemType.OUT_OF_STEP, detail, "run the same version of Splitpen at both parties");
      case OTHER_KEY,
          OUT_OF_ORDER,
          UNKNOWN_LINK,
          UNKNOWN_BATCH,
          UNKNOWN_PRESIGNATURE,
          CLOSED,
          DEGENERATE ->
          new Problem(ProblemType.OUT_OF_STEP, detail, "try again");
    };
  }
}
