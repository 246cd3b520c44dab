package org.splitpen.protocol.xue;

import java.util.Arrays;
import java.util.stream.Stream;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SigningRound;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's a, x2' and the opening of f, and its step of signing (section 5). */
final class CosignerPresignature implements SigningRound {
  private final Place place;
  private final Secrets secrets = new Secrets();
  private final SecretScalar a;
  private final SecretScalar inverse;
  private final SecretScalar share;
  private final byte[] nonce;
  private final byte[] blind;
  private final byte[] commitment;

  /** Copies a, 1/a and x2', and commits to A = a G with a proof. */
  CosignerPresignature(Place place, SecretScalar a, SecretScalar inverse, SecretScalar share) {
    this.place = place;
    this.a = secrets.own(a.secretCopy());
    this.inverse = secrets.own(inverse.secretCopy());
    this.share = secrets.own(share.secretCopy());
    nonce = secrets.own(Nonce.of(NonceContexts.cosigner(place), a, place.pair.random).encode());
    blind = secrets.draw(Transcript.NONCE_BYTES, place.pair.random);
    commitment = Commitment.to(NonceContexts.cosigner(place), nonce, blind);
  }

  static int replyBytes(Curve curve) {
    return curve.scalarBytes() + Nonce.bytes(curve) + Transcript.NONCE_BYTES;
  }

  /** f. */
  byte[] commitment() {
    return commitment.clone();
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public Decoded read(Reader in) throws PeerFault {
    Asked asked = Asked.read(in);
    Nonce theirs = Nonce.read(in, place.pair.curve);
    return new Decoded(asked, () -> sign(asked.digest(), theirs));
  }

  /** A second answer would reveal a and x2', and so the key: the caller closes this afterwards. */
  private PartialSignature sign(byte[] digest, Nonce theirs) throws ProtocolFailure {
    Curve curve = place.pair.curve;
    Scalar r =
        theirs.combineWith(
            a, NonceContexts.coordinator(place, commitment, digest), Holder.COORDINATOR);
    Scalar s2 = share.multiply(r).add(Scalar.ofDigest(curve, digest)).multiply(inverse).reveal();
    Writer reply = place.header().reply(replyBytes(curve)).scalar(s2).bytes(nonce).bytes(blind);
    return new PartialSignature(r, Arrays.copyOf(nonce, curve.pointBytes()), reply.finish());
  }

  /** See {@link Halves}. The caller closes this afterwards. */
  byte[] export() {
    Writer out =
        place
            .write(commitment.length + 3 * a.curve().scalarBytes() + nonce.length + blind.length)
            .bytes(commitment);
    Stream.of(a, inverse, share.multiply(inverse)).forEach(it -> it.exportTo(out::bytes));
    return out.bytes(nonce).bytes(blind).finish();
  }

  @Override
  public void close() {
    secrets.close();
  }
}
