package org.splitpen.protocol.curve;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.field.Residue;

/** A public, immutable integer modulo the group's order. */
public final class Scalar extends AnyScalar {
  private final Residue value;

  Scalar(Curve curve, Residue value) {
    super(curve);
    this.value = value;
  }

  public static Scalar of(Curve curve, long value) {
    return new Scalar(curve, Residue.of(curve.order(), value));
  }

  /** Reduces a public integer of either sign. */
  public static Scalar of(Curve curve, BigInteger value) {
    return new Scalar(curve, Residue.of(curve.order(), value.mod(curve.order().value())));
  }

  /** Accepts only the fixed-width encoding of a value below q. */
  public static Optional<Scalar> decode(Curve curve, byte[] encoded) {
    boolean canonical = encoded.length == curve.scalarBytes() && curve.order().exceeds(encoded, 0);
    return canonical ? Optional.of(reduce(curve, encoded)) : Optional.empty();
  }

  /** Reduces a big-endian integer of 8 to twice {@link Curve#scalarBytes} bytes. */
  public static Scalar reduce(Curve curve, byte[] integer) {
    return new Scalar(curve, Residue.reduce(curve.order(), integer, 0, integer.length));
  }

  /** ECDSA's h: as many of the digest's leftmost bits as q has, modulo q. */
  public static Scalar ofDigest(Curve curve, byte[] digest) {
    int surplusBits = Math.max(0, 8 * digest.length - curve.order().value().bitLength());
    BigInteger leftmost = new BigInteger(1, digest).shiftRight(surplusBits);
    return new Scalar(curve, Residue.of(curve.order(), leftmost));
  }

  public Scalar plus(Scalar other) {
    return new Scalar(curve(), value.plus(other.value));
  }

  public Scalar times(Scalar other) {
    return new Scalar(curve(), value.times(other.value));
  }

  public Scalar negated() {
    return new Scalar(curve(), value.negateIf(-1));
  }

  /** The inverse; zero gives zero. */
  public Scalar inverse() {
    return new Scalar(curve(), value.inverse());
  }

  public byte[] encode() {
    return value.encode();
  }

  @Override
  Residue residue() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scalar that
        && curve() == that.curve()
        && value.minus(that.value).zeroMask() != 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(encode());
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(encode());
  }
}
