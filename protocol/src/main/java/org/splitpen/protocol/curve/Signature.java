package org.splitpen.protocol.curve;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.bouncycastle.util.Arrays;
import org.splitpen.protocol.field.Residue;

/** An ECDSA signature that has been verified, and whose s is in the lower half. */
public final class Signature {
  private final Scalar r;
  private final Scalar s;

  private Signature(Scalar r, Scalar s) {
    this.r = r;
    this.s = s;
  }

  /** The signature (r, s) or (r, -s), if that is valid for the digest under the key. */
  public static Optional<Signature> verified(Point key, byte[] digest, Scalar r, Scalar s) {
    if (r.isZero() || s.isZero()) {
      return Optional.empty();
    }
    var low = new Scalar(s.curve(), s.residue().negateIf(s.residue().upperHalfMask()));
    Scalar w = low.inverse();
    Scalar h = Scalar.ofDigest(key.curve(), digest);
    return Point.combine(h.times(w), List.of(r.times(w)), List.of(key))
        .filter(nonce -> nonce.xModOrder().equals(r))
        .map(_ -> new Signature(r, low));
  }

  /** Whether {@code der} is the one encoding of a valid signature. */
  public static boolean isValid(Point key, byte[] digest, byte[] der) {
    Curve curve = key.curve();
    BigInteger[] numbers;
    try {
      numbers = StandardDSAEncoding.INSTANCE.decode(curve.order().value(), der);
    } catch (IOException | RuntimeException malformed) {
      return false;
    }
    var r = new Scalar(curve, Residue.of(curve.order(), numbers[0]));
    var s = new Scalar(curve, Residue.of(curve.order(), numbers[1]));
    return verified(key, digest, r, s).isPresent();
  }

  public Scalar r() {
    return r;
  }

  /** r and then s, each at the curve's width, as PKCS#11 returns them. */
  public byte[] fixedWidth() {
    return Arrays.concatenate(r.encode(), s.encode());
  }

  /** The ASN.1 form that X.509, TLS and OpenSSL use. */
  public byte[] der() {
    return der(r, s);
  }

  public static byte[] der(Scalar r, Scalar s) {
    try {
      return StandardDSAEncoding.INSTANCE.encode(
          r.curve().order().value(), new BigInteger(1, r.encode()), new BigInteger(1, s.encode()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
