package org.splitpen.alternatives.lindell17;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.math.BigInteger;
import org.splitpen.alternatives.paillier.Factors;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SingleUse;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's steps of one signature. */
final class CoordinatorSigning extends SingleUse<Secrets> {
  private final PaillierKey key;

  CoordinatorSigning(CoordinatorEnd end, Place place, PaillierKey key) throws OutOfStep {
    super(end, place, new Secrets());
    this.key = key;
  }

  @Override
  protected Turn<Signature> sign(Secrets none, Asked asked, Secrets kept) throws OutOfStep {
    // So that the cosigner records nothing that we could not finish.
    Guard.requireSigning(pair.durable().state());
    Context ours = place.context("coordinator-nonce", COORDINATOR, asked.digest());
    SecretScalar k1 = kept.own(place.bind(end.hedged("k1")).add(asked.digest()).toSecretScalar());
    byte[] nonce = kept.own(Nonce.of(ours, k1, pair.random).encode());
    byte[] blind = kept.draw(Transcript.NONCE_BYTES, pair.random);
    byte[] commitment = Commitment.to(ours, nonce, blind);
    return end.ask(
        place.header(),
        asked.request(place, commitment),
        Nonce.bytes(pair.curve),
        kept,
        (reply, secrets) -> {
          Nonce theirs = Nonce.read(reply, pair.curve);
          reply.end();
          Context context =
              place.context("cosigner-nonce", pair.cosigner, asked.digest(), commitment);
          Scalar r = theirs.combineWith(k1, context, pair.cosigner);
          Writer opening =
              place.secondHeader().request(nonce.length + blind.length).bytes(nonce).bytes(blind);
          return end.ask(
              place.secondHeader(),
              opening,
              key.ciphertextBytes(),
              secrets,
              (last, _) -> new Turn.Done<>(finish(asked.digest(), k1, r, last)));
        });
  }

  private Signature finish(byte[] digest, SecretScalar k1, Scalar r, Reader reply)
      throws ProtocolFailure {
    BigInteger ciphertext = key.readCiphertext(reply, "c");
    reply.end();
    try (Factors factors = KeptMaterial.factors(pair.durable().material())) {
      return Guard.decrypting(
          pair,
          () -> {
            Scalar s =
                factors.decrypt(ciphertext, pair.curve, pair.random).multiply(k1.invert()).reveal();
            return Signature.verified(pair.publicKey(), digest, r, s);
          });
    }
  }
}
