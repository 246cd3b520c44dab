package org.splitpen.protocol.field;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * An integer modulo a prime, in Montgomery form. Every operation returns a fresh residue, in a time
 * that does not depend on the values. A condition is a mask: all ones or all zeros.
 */
public final class Residue {
  private static final int WINDOW = 4;

  private final Modulus modulus;
  private final long[] limbs;

  private Residue(Modulus modulus, long[] limbs) {
    this.modulus = modulus;
    this.limbs = limbs;
  }

  /** A public constant, of either sign. */
  public static Residue of(Modulus modulus, BigInteger constant) {
    long[] plain = Limbs.of(constant.mod(modulus.value()), modulus.size);
    return new Residue(modulus, modulus.multiply(plain, modulus.rSquared));
  }

  public static Residue of(Modulus modulus, long constant) {
    return of(modulus, BigInteger.valueOf(constant));
  }

  /** Reduces a big-endian integer of at least 8 bytes and at most twice the modulus's width. */
  public static Residue reduce(Modulus modulus, byte[] source, int offset, int length) {
    int size = modulus.size;
    long[] wide = new long[2 * size];
    Limbs.load(source, offset, length, wide, 0);
    long[] sum = modulus.multiply(wide, modulus.rSquared);
    if (Limbs.count(length) > size) {
      System.arraycopy(wide, size, wide, 0, size);
      long[] upper = modulus.multiply(wide, modulus.rCubed);
      for (int i = 0; i < size; i++) {
        sum[i] += upper[i];
      }
      modulus.reduceOnce(sum);
      Arrays.fill(upper, 0);
    }
    Arrays.fill(wide, 0);
    return new Residue(modulus, sum);
  }

  public Residue copy() {
    return new Residue(modulus, limbs.clone());
  }

  public Residue plus(Residue other) {
    return plusIf(-1, other);
  }

  public Residue plusIf(long mask, Residue other) {
    long[] sum = limbsOf(other).clone();
    for (int i = 0; i < sum.length; i++) {
      sum[i] = limbs[i] + (sum[i] & mask);
    }
    return new Residue(modulus, modulus.reduceOnce(sum));
  }

  public Residue minus(Residue other) {
    long[] difference = limbsOf(other).clone();
    for (int i = 0; i < difference.length; i++) {
      difference[i] = limbs[i] - difference[i];
    }
    modulus.liftNegative(difference, 0);
    return new Residue(modulus, difference);
  }

  public Residue negateIf(long mask) {
    long[] result = new long[limbs.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = (limbs[i] ^ mask) - mask;
    }
    modulus.liftNegative(result, 0);
    return new Residue(modulus, result);
  }

  public Residue times(Residue other) {
    return new Residue(modulus, modulus.multiply(limbs, limbsOf(other)));
  }

  public Residue squared() {
    return times(this);
  }

  /** Raises to a public exponent, which alone decides the order of operations. */
  public Residue power(BigInteger exponent) {
    var powers = new Residue[1 << WINDOW];
    powers[0] = of(modulus, 1);
    for (int i = 1; i < powers.length; i++) {
      powers[i] = powers[i - 1].times(this);
    }
    Residue result = powers[0].copy();
    int window = 0;
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      result = result.spentOn(result);
      window = 2 * window + (exponent.testBit(bit) ? 1 : 0);
      if (bit % WINDOW == 0 && window != 0) {
        result = result.spentOn(powers[window]);
        window = 0;
      }
    }
    Arrays.stream(powers).forEach(Residue::wipe);
    return result;
  }

  /** Zero gives zero. */
  public Residue inverse() {
    return new Residue(modulus, Divsteps.invert(modulus, limbs));
  }

  /** Returns {@code other} where the mask is set, and this value where it is not. */
  public Residue unless(long mask, Residue other) {
    long[] chosen = limbsOf(other).clone();
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = limbs[i] ^ ((limbs[i] ^ chosen[i]) & mask);
    }
    return new Residue(modulus, chosen);
  }

  public long zeroMask() {
    long any = 0;
    for (long limb : limbs) {
      any |= limb;
    }
    return (any - 1) >> 63;
  }

  public long oddMask() {
    long[] plain = plain();
    long odd = -(plain[0] & 1);
    Arrays.fill(plain, 0);
    return odd;
  }

  /** Whether this is above m/2: exactly then does doubling wrap around and give an odd number. */
  public long upperHalfMask() {
    Residue doubled = plus(this);
    long odd = doubled.oddMask();
    doubled.wipe();
    return odd;
  }

  /** Writes the value, big-endian, at the modulus's width. */
  public void encode(byte[] target, int offset) {
    long[] plain = plain();
    Limbs.store(plain, 0, target, offset, modulus.bytes());
    Arrays.fill(plain, 0);
  }

  public byte[] encode() {
    byte[] encoded = new byte[modulus.bytes()];
    encode(encoded, 0);
    return encoded;
  }

  public void wipe() {
    Arrays.fill(limbs, 0);
  }

  /** The limbs of this value times a plain integer, out of Montgomery form. */
  long[] timesPlain(long[] factor) {
    return modulus.multiply(limbs, factor);
  }

  /** The limbs of the value itself, out of Montgomery form. */
  long[] plain() {
    long[] one = new long[limbs.length];
    one[0] = 1;
    return timesPlain(one);
  }

  private Residue spentOn(Residue factor) {
    Residue product = times(factor);
    wipe();
    return product;
  }

  @SuppressWarnings("ReferenceEquality") // There is one Modulus for each prime.
  private long[] limbsOf(Residue other) {
    if (other.modulus != modulus) {
      throw new IllegalArgumentException("the values belong to different curves");
    }
    return other.limbs;
  }
}
