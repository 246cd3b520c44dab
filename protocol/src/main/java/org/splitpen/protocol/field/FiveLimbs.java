package org.splitpen.protocol.field;

import static org.splitpen.protocol.field.Limbs.BITS;
import static org.splitpen.protocol.field.Limbs.MASK;
import static org.splitpen.protocol.field.Limbs.high;
import static org.splitpen.protocol.field.Limbs.low;

/**
 * The loops of {@link Modulus} and {@link WideSum} for a 256-bit modulus, unrolled so that the sums
 * stay in registers. Those loops are its plain twins.
 */
final class FiveLimbs {
  private FiveLimbs() {}

  static long[] multiply(Modulus modulus, long[] a, long[] b) {
    long[] m = modulus.limbs;
    long s0 = 0;
    long s1 = 0;
    long s2 = 0;
    long s3 = 0;
    long s4 = 0;
    for (int i = 0; i < 5; i++) {
      long x = a[i];
      long lowest = s0 + low(x, b[0]);
      long y = low(lowest, modulus.negatedInverse);
      s1 += (lowest + low(y, m[0])) >>> BITS;
      s0 = s1 + low(x, b[1]) + low(y, m[1]) + high(x, b[0]) + high(y, m[0]);
      s1 = s2 + low(x, b[2]) + low(y, m[2]) + high(x, b[1]) + high(y, m[1]);
      s2 = s3 + low(x, b[3]) + low(y, m[3]) + high(x, b[2]) + high(y, m[2]);
      s3 = s4 + low(x, b[4]) + low(y, m[4]) + high(x, b[3]) + high(y, m[3]);
      s4 = high(x, b[4]) + high(y, m[4]);
    }
    long[] product = new long[5];
    liftNegative(m, s0 - m[0], s1 - m[1], s2 - m[2], s3 - m[3], s4 - m[4], product);
    return product;
  }

  /** Adds each of the wide integer's limbs from {@code first} on, times its row of the table. */
  static void accumulate(long[] table, long[] wide, int offset, int first, long[] columns) {
    long s0 = columns[0];
    long s1 = columns[1];
    long s2 = columns[2];
    long s3 = columns[3];
    long s4 = columns[4];
    long s5 = columns[5];
    for (int k = first; k < table.length / 5; k++) {
      long x = wide[offset + k] << 1;
      long t = table[5 * k];
      s0 += (x * t) >>> 12;
      s1 += Math.multiplyHigh(x, t);
      t = table[5 * k + 1];
      s1 += (x * t) >>> 12;
      s2 += Math.multiplyHigh(x, t);
      t = table[5 * k + 2];
      s2 += (x * t) >>> 12;
      s3 += Math.multiplyHigh(x, t);
      t = table[5 * k + 3];
      s3 += (x * t) >>> 12;
      s4 += Math.multiplyHigh(x, t);
      t = table[5 * k + 4];
      s4 += (x * t) >>> 12;
      s5 += Math.multiplyHigh(x, t);
    }
    columns[0] = s0;
    columns[1] = s1;
    columns[2] = s2;
    columns[3] = s3;
    columns[4] = s4;
    columns[5] = s5;
  }

  /** Takes two Montgomery steps, and leaves the result in the first five columns. */
  static void reduce(Modulus modulus, long[] columns) {
    long[] m = modulus.limbs;
    long s0 = columns[0];
    long s1 = columns[1];
    long s2 = columns[2];
    long s3 = columns[3];
    long s4 = columns[4];
    for (int step = 0; step < WideIntegers.SCALE; step++) {
      long y = (s0 * modulus.negatedInverse) << 12 >> 12;
      s1 += (s0 + low(y, m[0])) >> BITS;
      s0 = s1 + low(y, m[1]) + high(y, m[0]);
      s1 = s2 + low(y, m[2]) + high(y, m[1]);
      s2 = s3 + low(y, m[3]) + high(y, m[2]);
      s3 = s4 + low(y, m[4]) + high(y, m[3]);
      s4 = columns[5 + step] + high(y, m[4]);
    }
    liftNegative(m, s0, s1, s2, s3, s4, columns);
  }

  private static void liftNegative(
      long[] m, long s0, long s1, long s2, long s3, long s4, long[] result) {
    long negative = (s4 + ((s3 + ((s2 + ((s1 + (s0 >> BITS)) >> BITS)) >> BITS)) >> BITS)) >> 63;
    s0 += m[0] & negative;
    s1 += (m[1] & negative) + (s0 >> BITS);
    s2 += (m[2] & negative) + (s1 >> BITS);
    s3 += (m[3] & negative) + (s2 >> BITS);
    s4 += (m[4] & negative) + (s3 >> BITS);
    result[0] = s0 & MASK;
    result[1] = s1 & MASK;
    result[2] = s2 & MASK;
    result[3] = s3 & MASK;
    result[4] = s4 & MASK;
  }
}
