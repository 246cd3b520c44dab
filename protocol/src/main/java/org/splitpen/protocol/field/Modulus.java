package org.splitpen.protocol.field;

import static org.splitpen.protocol.field.Limbs.high;
import static org.splitpen.protocol.field.Limbs.low;

import java.math.BigInteger;
import java.nio.LongBuffer;
import java.util.Arrays;

/** An odd prime m, with Montgomery arithmetic on its limbs. R is 2^(52 * limbs). */
public final class Modulus {
  final int size;
  final long[] limbs;

  /** -1/m mod 2^52. */
  final long negatedInverse;

  final long[] rSquared;
  final long[] rCubed;
  private final BigInteger value;
  private final byte[] encoded;

  public Modulus(BigInteger value) {
    this.value = value;
    this.encoded = new byte[Math.ceilDiv(value.bitLength(), 8)];
    this.size = Limbs.count(encoded.length);
    this.limbs = Limbs.of(value, size);
    this.negatedInverse = value.negate().modInverse(powerOfLimb(1)).longValue();
    this.rSquared = Limbs.of(powerOfLimb(2 * size).mod(value), size);
    this.rCubed = Limbs.of(powerOfLimb(3 * size).mod(value), size);
    Limbs.store(limbs, 0, encoded, 0, encoded.length);
  }

  static BigInteger powerOfLimb(int exponent) {
    return BigInteger.ONE.shiftLeft(Limbs.BITS * exponent);
  }

  public BigInteger value() {
    return value;
  }

  /** For a native kernel: the limbs of m, those of R^2 mod m, and -1/m. */
  public long[] constants() {
    return LongBuffer.allocate(2 * size + 1).put(limbs).put(rSquared).put(negatedInverse).array();
  }

  /** The width of an encoded residue. */
  public int bytes() {
    return encoded.length;
  }

  /** Whether the public integer at {@code offset} is below m. Not constant-time. */
  public boolean exceeds(byte[] source, int offset) {
    return Arrays.compareUnsigned(source, offset, offset + bytes(), encoded, 0, bytes()) < 0;
  }

  /** Returns a b / R mod m, for a below R and b below m. */
  long[] multiply(long[] a, long[] b) {
    return size == 5 ? FiveLimbs.multiply(this, a, b) : reduceOnce(multiplyAny(a, b));
  }

  /** For each limb of a: adds it times b, and the multiple of m that lets the lowest limb go. */
  private long[] multiplyAny(long[] a, long[] b) {
    long[] sum = new long[size];
    for (int i = 0; i < size; i++) {
      long x = a[i];
      long lowest = sum[0] + low(x, b[0]);
      long y = low(lowest, negatedInverse);
      long carry = ((lowest + low(y, limbs[0])) >>> Limbs.BITS) + high(x, b[0]) + high(y, limbs[0]);
      for (int j = 1; j < size; j++) {
        sum[j - 1] = sum[j] + carry + low(x, b[j]) + low(y, limbs[j]);
        carry = high(x, b[j]) + high(y, limbs[j]);
      }
      sum[size - 1] = carry;
    }
    return sum;
  }

  /** Brings a value in [0, 2m) into [0, m), in place. */
  long[] reduceOnce(long[] value) {
    for (int i = 0; i < size; i++) {
      value[i] -= limbs[i];
    }
    liftNegative(value, 0);
    return value;
  }

  /** Brings a value in [-m, m), whose limbs need not be carried, into [0, m), in place. */
  void liftNegative(long[] value, int offset) {
    long sign = 0;
    for (int i = 0; i < size; i++) {
      sign = (sign >> Limbs.BITS) + value[offset + i];
    }
    long negative = sign >> 63;
    long carry = 0;
    for (int i = 0; i < size; i++) {
      carry += value[offset + i] + (limbs[i] & negative);
      value[offset + i] = carry & Limbs.MASK;
      carry >>= Limbs.BITS;
    }
  }
}
