package org.splitpen.alternatives.lindell17;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.splitpen.protocol.Holder.COORDINATOR;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SigningRound;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's steps of one signature. */
record CosignerSigning(CosignerEnd end, Place place, EncryptedShare share) implements SigningRound {
  private static final int STATISTICAL_BITS = 128;

  static int maxMessageBytes(Curve curve) {
    return Asked.MAX_BYTES + Nonce.bytes(curve);
  }

  @Override
  public Decoded read(Reader in) throws PeerFault {
    Asked asked = Asked.read(in);
    byte[] commitment = in.bytes(end.pair.curve.hashBytes());
    return new Decoded(asked, () -> sendNonce(asked, commitment));
  }

  private SigningAnswer sendNonce(Asked asked, byte[] commitment) throws OutOfStep {
    Pair pair = end.pair;
    SecretScalar k2 = SecretScalar.random(pair.curve, pair.random);
    var nonce =
        Nonce.of(
            place.context("cosigner-nonce", pair.cosigner, asked.digest(), commitment),
            k2,
            pair.random);
    end.awaitSecond(new Opening(asked, commitment, k2, nonce.point(), this));
    return new SigningAnswer.Interim(
        place.header().reply(Nonce.bytes(pair.curve)).bytes(nonce.encode()).finish());
  }

  /** Enc(rho q + u) ck^v. */
  private BigInteger encrypt(SecretScalar u, SecretScalar v) {
    Pair pair = end.pair;
    BigInteger q = pair.curve.order().value();
    BigInteger bound = ONE.shiftLeft(3 * pair.curve.scalarBits() + STATISTICAL_BITS);
    try (var coins = Coins.fresh(pair.curve, pair.random);
        var work = new Bignums()) {
      // An integer, and never reduced: without rho q, the size of the plaintext gives the key away.
      Bignum sum =
          coins
              .between(ZERO, bound)
              .value(work)
              .times(q)
              .plus(coins.own(SecretInteger.of(u)).value(work));
      SecretInteger masked = coins.own(SecretInteger.of(sum, bound.multiply(q)));
      return share
          .key()
          .affine(share.ck(), coins.own(SecretInteger.of(v)), masked, share.key().drawUnit(coins));
    }
  }

  /** Nothing is secret before the first message. */
  @Override
  public void close() {}

  /** k2, while it waits for the coordinator to open R1. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  private record Opening(
      Asked asked, byte[] commitment, SecretScalar k2, Point sent, CosignerSigning first)
      implements SigningRound {
    @Override
    public Place place() {
      return first.place;
    }

    @Override
    public Decoded read(Reader in) throws PeerFault {
      Nonce nonce = Nonce.read(in, k2.curve());
      byte[] blind = in.bytes(Transcript.NONCE_BYTES);
      return new Decoded(asked, () -> sign(nonce, blind));
    }

    private SigningAnswer sign(Nonce nonce, byte[] blind) throws ProtocolFailure {
      Context theirs = place().context("coordinator-nonce", COORDINATOR, asked.digest());
      if (!Commitment.opens(commitment, theirs, nonce.encode(), blind)) {
        throw new PeerFault(COORDINATOR, Check.NONCE_OPENING);
      }
      Scalar r = nonce.combineWith(k2, theirs, COORDINATOR);
      try (SecretScalar u = first.end.pair.unsealX2()) {
        u.multiply(r).add(Scalar.ofDigest(k2.curve(), asked.digest())).multiply(k2.invert());
        Writer reply = place().secondHeader().reply(first.share.key().ciphertextBytes());
        first.share.key().writeCiphertext(reply, first.encrypt(u, k2.multiply(r)));
        return new PartialSignature(r, sent.encode(), reply.finish());
      }
    }

    @Override
    public void close() {
      k2.close();
    }
  }
}
