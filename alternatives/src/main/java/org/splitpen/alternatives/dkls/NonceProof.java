package org.splitpen.alternatives.dkls;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;

/** Schnorr's proof that its author knows the k with R = k K, for a base K. */
record NonceProof(Point announcement, Scalar response) {
  static NonceProof of(
      Context context, SecretScalar k, Point base, Point claim, SecureRandom random) {
    Transcript seed =
        context.transcript("pok-base-nonce").add(k).add(base).add(Transcript.nonce(random));
    try (SecretScalar t = seed.toSecretScalar()) {
      Point announcement = t.times(base);
      return new NonceProof(
          announcement, t.addProduct(challenge(context, base, claim, announcement), k).reveal());
    }
  }

  boolean proves(Context context, Point base, Point claim) {
    Scalar e = challenge(context, base, claim, announcement);
    return Point.combine(
            Scalar.of(base.curve(), 0), List.of(response, e.negated()), List.of(base, claim))
        .equals(Optional.of(announcement));
  }

  static Scalar challenge(Context context, Point base, Point claim, Point announcement) {
    return context.transcript("pok-base").add(base).add(claim).add(announcement).toScalar();
  }
}
