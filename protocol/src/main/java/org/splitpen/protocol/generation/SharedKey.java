package org.splitpen.protocol.generation;

import java.util.List;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * The public side of a key at one epoch: all that a link needs besides a share.
 *
 * @param publicKey Q
 * @param publicShares every V_j, in order of the holders' indices
 */
public record SharedKey(Proposal proposal, Point publicKey, List<Point> publicShares) {
  private static final int VERSION = 1;

  public SharedKey {
    publicShares = List.copyOf(publicShares);
    if (publicShares.size() != proposal.holders().size()) {
      throw new IllegalArgumentException("each holder has one public share");
    }
  }

  /**
   * Reads a holder's own copy of {@link Commit#key}. It is cheap because it verifies no signature,
   * so it is not for bytes from a peer.
   */
  public static SharedKey decode(byte[] encoded) throws ProtocolFailure {
    var in = new Reader(encoded, Holder.COORDINATOR);
    SharedKey key = read(in);
    in.end();
    return key;
  }

  public static SharedKey read(Reader in) throws ProtocolFailure {
    Proposal proposal = Proposal.read(in.version(VERSION));
    Curve curve = proposal.curve();
    return new SharedKey(
        proposal, in.point(curve), in.list(proposal.holders().size(), () -> in.point(curve)));
  }

  public byte[] encode() {
    var out = new Writer().u8(VERSION).bytes(proposal.encode()).point(publicKey);
    publicShares.forEach(out::point);
    return out.finish();
  }

  public KeyId keyId() {
    return proposal.keyId();
  }

  public Curve curve() {
    return proposal.curve();
  }

  public int epoch() {
    return proposal.epoch();
  }

  /** As {@link Commit#checkShare}. */
  public void checkShare(int index, SecretScalar share) {
    if (!share.isLogOf(publicShare(index))) {
      throw new IllegalStateException(
          "the unsealed share is not holder " + index + "'s share of key " + keyId());
    }
  }

  /** V_j. */
  public Point publicShare(int index) {
    return publicShares.get(proposal.holder(index).index() - 1);
  }

  /** The same sharing, after lost holders' shares have been restored to these machines. */
  public SharedKey heldBy(List<Holder> holders) {
    Proposal run = proposal;
    return new SharedKey(
        new Proposal(
            run.keyId(),
            run.keyName(),
            run.curve(),
            run.protocol(),
            run.epoch(),
            run.attempt(),
            holders,
            run.committees(),
            run.basis(),
            run.ckaId(),
            run.imported()),
        publicKey,
        publicShares);
  }
}
