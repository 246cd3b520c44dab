package org.splitpen.alternatives.integers;

import java.math.BigInteger;
import java.util.Arrays;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Wipeable;

/**
 * A secret integer of either sign. It is kept with a public shift added, which makes it positive
 * and of one length whatever its value: an exponent's length shows in the time that it takes.
 */
public final class SecretInteger implements Wipeable {
  private static final byte LEADING = 3;

  private final byte[] shifted;

  private SecretInteger(byte[] shifted) {
    this.shifted = shifted;
  }

  /** Copies a big-endian number without a sign. */
  public static SecretInteger of(byte[] magnitude) {
    byte[] shifted = new byte[1 + magnitude.length];
    shifted[0] = LEADING;
    System.arraycopy(magnitude, 0, shifted, 1, magnitude.length);
    return new SecretInteger(shifted);
  }

  public static SecretInteger of(SecretScalar scalar) {
    return scalar.exportTo(SecretInteger::of);
  }

  /** A value whose magnitude is below {@code bound}. */
  public static SecretInteger of(Bignum value, BigInteger bound) {
    int width = Math.ceilDiv(bound.bitLength(), Byte.SIZE);
    return new SecretInteger(value.plus(shift(width)).bytes(1 + width));
  }

  public SecretInteger copy() {
    return new SecretInteger(shifted.clone());
  }

  public BigInteger shift() {
    return shift(shifted.length - 1);
  }

  private static BigInteger shift(int width) {
    return BigInteger.valueOf(LEADING).shiftLeft(Byte.SIZE * width);
  }

  /** The value plus {@link #shift}. */
  public Bignum shifted(Bignums work) {
    // As with a SecretScalar, computing on with zeros would strip a mask.
    if (shifted[0] == 0) {
      throw new IllegalStateException("this secret has been wiped");
    }
    return work.of(shifted);
  }

  public Bignum value(Bignums work) {
    return shifted(work).minus(shift());
  }

  /** The big-endian bytes of a value that is not negative, for the caller to wipe. */
  public byte[] magnitude() {
    try (var work = new Bignums()) {
      return value(work).bytes(shifted.length - 1);
    }
  }

  /** A proof's response, for this mask: this + e witness. */
  public BigInteger response(BigInteger e, SecretInteger witness) {
    try (var work = new Bignums()) {
      BigInteger sum = shifted(work).plus(witness.shifted(work).times(e)).reveal();
      return sum.subtract(shift()).subtract(witness.shift().multiply(e));
    }
  }

  public SecretScalar modOrder(Curve curve) {
    try (var work = new Bignums()) {
      return shifted(work).modOrder(curve).subtract(Scalar.of(curve, shift()));
    }
  }

  @Override
  public void close() {
    Arrays.fill(shifted, (byte) 0);
  }

  @Override
  public String toString() {
    return "SecretInteger[hidden]";
  }
}
