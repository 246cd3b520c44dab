package org.splitpen.protocol.blind;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Wipeable;

/** The requester's secrets u and b, which keep a signature apart from the request that made it. */
public final class Blinding implements Wipeable {
  private final Point key;
  private final Point offered;
  private final byte[] digest;
  private final SecretScalar u;
  private final SecretScalar b;
  private final Point nonce;
  private final Scalar blinded;

  private Blinding(
      Point key, Point offered, byte[] digest, SecretScalar u, SecretScalar b, Point nonce) {
    this.key = key;
    this.offered = offered;
    this.digest = digest.clone();
    this.u = u;
    this.b = b;
    this.nonce = nonce;
    Scalar h = BlindSignature.challenge(key, nonce, digest);
    blinded =
        u.secretCopy()
            .multiply(nonce.xModOrder())
            .invert()
            .multiply(h)
            .multiply(offered.xModOrder())
            .reveal();
  }

  /** For the holders' R', and a message's SHA-256. It is empty if r', r or m' is zero. */
  public static Optional<Blinding> of(
      Point key, Point offered, byte[] digest, SecureRandom random) {
    SecretScalar u = SecretScalar.random(key.curve(), random);
    SecretScalar b = SecretScalar.random(key.curve(), random);
    // Either of the other two makes m' zero.
    Optional<Blinding> made =
        Point.sum(List.of(u.times(offered), b.timesBase()))
            .map(nonce -> new Blinding(key, offered, digest, u, b, nonce))
            .filter(it -> !it.blinded.isZero());
    if (made.isEmpty()) {
      u.close();
      b.close();
    }
    return made;
  }

  /** m', which is all that the holders see. */
  public Scalar blinded() {
    return blinded;
  }

  /** Empty if s is no answer to this request. */
  public Optional<BlindSignature> unblind(Scalar s) {
    Scalar theirs = offered.xModOrder();
    if (!Joint.answers(s, blinded, key, theirs, offered)) {
      return Optional.empty();
    }
    Scalar unblinded =
        u.secretCopy()
            .multiply(s)
            .multiply(theirs.inverse())
            .add(b)
            .multiply(nonce.xModOrder())
            .reveal();
    return Optional.of(new BlindSignature(nonce, unblinded)).filter(it -> it.verifies(key, digest));
  }

  @Override
  public void close() {
    u.close();
    b.close();
  }
}
