package org.splitpen.protocol.generation;

import java.util.List;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;

/** The first round of an import: the run key that each holder signed for it (section 2.6). */
public final class Offers {
  private final Proposal proposal;
  private final List<byte[]> runKeys;
  private final byte[] runId;

  Offers(Proposal proposal, List<byte[]> runKeys) throws PeerFault {
    for (int j = 1; j <= runKeys.size(); j++) {
      new Reader(runKeys.get(j - 1), j).require(runKeys.get(j - 1).length == RunKey.PUBLIC_BYTES);
    }
    this.proposal = proposal;
    this.runKeys = runKeys;
    // A run key is fresh, so it is its holder's nonce as well.
    this.runId = round(proposal, Holder.COORDINATOR).extend("run", runKeys);
  }

  /** What the coordinator does before it shows the offers to the importer. */
  public static void check(Proposal proposal, List<byte[]> messages) throws ProtocolFailure {
    verified(proposal, Holder.COORDINATOR, messages);
  }

  static Offers verified(Proposal proposal, int self, List<byte[]> messages)
      throws ProtocolFailure {
    return new Offers(proposal, round(proposal, self).authenticate(messages));
  }

  static Broadcast round(Proposal proposal, int self) {
    return new Broadcast(proposal, self, 1, new byte[0]);
  }

  Proposal proposal() {
    return proposal;
  }

  byte[] runId() {
    return runId.clone();
  }

  byte[] runKey(int holder) {
    return runKeys.get(holder - 1);
  }

  /**
   * The HPKE {@code info} of one holder's share. Without Q and B, the coordinator could lay a line
   * of its own through that share.
   */
  byte[] info(int holder, Point publicKey, Point slope) {
    return Transcript.labelled(proposal.curve(), "imported")
        .add(runId)
        .add(holder)
        .add(publicKey)
        .add(slope)
        .toBytes();
  }
}
