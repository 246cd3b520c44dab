package org.splitpen.protocol.blind;

import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's side of one request, until the cosigner has sent its nonce. */
public final class BlindCoordinator implements Wipeable {
  /** No honest reply is longer. */
  public static final int MAX_REPLY_BYTES = 256;

  private final Joint joint;
  private final Pair pair;
  private final SingleNonce k1;
  private final Nonce nonce;
  private final byte[] blind;
  private final byte[] commitment;

  public BlindCoordinator(LinkContext context) {
    joint = new Joint(context);
    pair = joint.pair();
    SecretScalar k = SecretScalar.random(pair.curve, pair.random);
    nonce = Nonce.of(joint.coordinatorNonce(), k, pair.random);
    k1 = new SingleNonce(k);
    blind = Transcript.nonce(pair.random);
    commitment = Commitment.to(joint.coordinatorNonce(), nonce.encode(), blind);
  }

  public byte[] message() {
    return new Writer().u8(Joint.VERSION).bytes(pair.id()).bytes(commitment).finish();
  }

  /** The result takes over k1. */
  public Open receive(byte[] reply) throws ProtocolFailure {
    try (SecretScalar k = k1.spend()) {
      var in = new Reader(reply, pair.cosigner);
      Nonce theirs = Nonce.read(in, pair.curve);
      in.end();
      if (!theirs.proof().proves(joint.cosignerNonce(commitment), theirs.point())) {
        throw new PeerFault(pair.cosigner, Check.NONCE_PROOF);
      }
      return new Open(
          theirs.point(),
          Joint.nonce(nonce.point(), theirs.point()),
          new SingleNonce(k.secretCopy()));
    }
  }

  @Override
  public void close() {
    k1.close();
  }

  /** A request that waits for its m'. */
  public final class Open implements Wipeable {
    private final Point ofCosigner;
    private final Point both;
    private final SingleNonce own;

    private Open(Point ofCosigner, Point both, SingleNonce own) {
      this.ofCosigner = ofCosigner;
      this.both = both;
      this.own = own;
    }

    public String id() {
      return joint.requestId(commitment, ofCosigner);
    }

    /** R'. */
    public Point nonce() {
      return both;
    }

    /** Opens R1 and sends m' to the cosigner, checks its part, and returns s. It works once. */
    public Scalar answer(Scalar blinded, String client, LocalLink.Peer cosigner)
        throws ProtocolFailure {
      if (blinded.isZero()) {
        throw new IllegalArgumentException("m' is not zero");
      }
      try (SecretScalar k = own.spend()) {
        var out = new Writer().scalar(blinded).text(client).bytes(nonce.encode()).bytes(blind);
        var in = new Reader(cosigner.reply(out.finish()), pair.cosigner);
        Scalar s2 = in.scalar(pair.curve);
        in.end();
        Scalar r = both.xModOrder();
        if (!Joint.answers(s2, blinded, pair.cosignerPublicShare(), r, ofCosigner)) {
          throw new PeerFault(pair.cosigner, Check.SIGNATURE);
        }
        return pair.unsealX1().multiply(blinded).addProduct(k, r).add(s2).reveal();
      }
    }

    @Override
    public void close() {
      own.close();
    }
  }
}
