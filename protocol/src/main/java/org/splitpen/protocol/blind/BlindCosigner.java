package org.splitpen.protocol.blind;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.Arrays;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;

/** The cosigner's side of one request. */
public final class BlindCosigner implements Wipeable {
  /** No honest message is longer. */
  public static final int MAX_MESSAGE_BYTES = 512;

  private final Joint joint;
  private final Pair pair;
  private final byte[] commitment;
  private final Nonce nonce;
  private final SingleNonce k2;

  /** Reads the coordinator's first message. */
  public BlindCosigner(LinkContext context, byte[] message) throws ProtocolFailure {
    joint = new Joint(context);
    pair = joint.pair();
    var in = new Reader(message, COORDINATOR).version(Joint.VERSION);
    if (!Arrays.equals(in.bytes(pair.curve.hashBytes()), pair.id())) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_KEY);
    }
    commitment = in.bytes(pair.curve.hashBytes());
    in.end();
    SecretScalar k = SecretScalar.random(pair.curve, pair.random);
    nonce = Nonce.of(joint.cosignerNonce(commitment), k, pair.random);
    k2 = new SingleNonce(k);
  }

  public String id() {
    return joint.requestId(commitment, nonce.point());
  }

  public byte[] reply() {
    return nonce.encode();
  }

  /** Checks the coordinator's second message, without touching a secret. Its digest is m'. */
  public SigningRequest take(byte[] message) throws ProtocolFailure {
    var in = new Reader(message, COORDINATOR);
    Scalar blinded = in.scalar(pair.curve);
    String client = in.text(Protocol.MAX_CLIENT_BYTES);
    Nonce theirs = Nonce.read(in, pair.curve);
    byte[] blind = in.bytes(Transcript.NONCE_BYTES);
    in.end();
    in.require(!blinded.isZero());
    if (!Commitment.opens(commitment, joint.coordinatorNonce(), theirs.encode(), blind)) {
      throw new PeerFault(COORDINATOR, Check.NONCE_OPENING);
    }
    if (!theirs.proof().proves(joint.coordinatorNonce(), theirs.point())) {
      throw new PeerFault(COORDINATOR, Check.NONCE_PROOF);
    }
    return new Checked(blinded, client, Joint.nonce(theirs.point(), nonce.point()).xModOrder());
  }

  @Override
  public void close() {
    k2.close();
  }

  private final class Checked implements SigningRequest {
    private final Scalar blinded;
    private final String client;
    private final Scalar r;

    Checked(Scalar blinded, String client, Scalar r) {
      this.blinded = blinded;
      this.client = client;
      this.r = r;
    }

    @Override
    public String bid() {
      return id();
    }

    @Override
    public int index() {
      return 0;
    }

    @Override
    public byte[] digest() {
      return blinded.encode();
    }

    @Override
    public String client() {
      return client;
    }

    @Override
    public SigningAnswer sign() throws OutOfStep {
      try (SecretScalar k = k2.spend()) {
        return new PartialSignature(
            r,
            nonce.point().encode(),
            pair.unsealX2().multiply(blinded).addProduct(k, r).reveal().encode());
      }
    }

    @Override
    public void close() {
      k2.close();
    }
  }
}
