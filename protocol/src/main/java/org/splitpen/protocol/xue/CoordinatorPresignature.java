package org.splitpen.protocol.xue;

import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SingleUse;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;

/** The coordinator's (x1', f), and its steps of signing (section 5). */
final class CoordinatorPresignature extends SingleUse<SecretScalar> {
  private final byte[] commitment;

  CoordinatorPresignature(CoordinatorEnd end, Place place, SecretScalar factor, byte[] commitment)
      throws OutOfStep {
    super(end, place, factor);
    this.commitment = commitment;
  }

  @Override
  protected Turn<Signature> sign(SecretScalar x1, Asked asked, Secrets kept) throws OutOfStep {
    byte[] digest = asked.digest();
    // k1 exists only once the digest is fixed. Whoever knew R earlier could pick a digest whose
    // signature converts into one on a digest that the cosigner never saw.
    SecretScalar k1 =
        kept.own(place.bind(end.hedged("k1")).add(commitment).add(digest).toSecretScalar());
    var nonce = Nonce.of(NonceContexts.coordinator(place, commitment, digest), k1, pair.random);
    return end.ask(
        place.header(),
        asked.request(place, nonce.encode()),
        CosignerPresignature.replyBytes(pair.curve),
        kept,
        (reply, _) -> new Turn.Done<>(finish(digest, x1, k1, reply)));
  }

  /** See {@link Halves}. */
  byte[] export() throws OutOfStep {
    try (SecretScalar factor = spend()) {
      return factor
          .exportTo(
              place.write(commitment.length + pair.curve.scalarBytes()).bytes(commitment)::bytes)
          .finish();
    }
  }

  private Signature finish(byte[] digest, SecretScalar x1, SecretScalar k1, Reader reply)
      throws ProtocolFailure {
    Scalar s2 = reply.scalar(pair.curve);
    Nonce nonce = Nonce.read(reply, pair.curve);
    byte[] blind = reply.bytes(Transcript.NONCE_BYTES);
    reply.end();
    if (!Commitment.opens(commitment, NonceContexts.cosigner(place), nonce.encode(), blind)) {
      throw new PeerFault(pair.cosigner, Check.NONCE_OPENING);
    }
    Scalar r = nonce.combineWith(k1, NonceContexts.cosigner(place), pair.cosigner);
    Scalar s = s2.secretCopy().addProduct(r, x1).multiply(k1.invert()).reveal();
    // An s that fails here may be valid for a digest of the cosigner's choosing. It goes nowhere.
    return Signature.verified(pair.publicKey(), digest, r, s)
        .orElseThrow(() -> new PeerFault(pair.cosigner, Check.SIGNATURE));
  }
}
