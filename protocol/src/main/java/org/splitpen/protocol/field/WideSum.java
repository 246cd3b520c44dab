package org.splitpen.protocol.field;

import java.util.Arrays;
import org.splitpen.protocol.secret.Wipeable;

/**
 * A sum of up to 4,096 {@link WideIntegers} and products, reduced once at the end, in constant
 * time. Its plain twin is the same sum in {@link Residue}.
 */
public final class WideSum implements Wipeable {
  /** A term adds less than 2^58 to a column, so this many fit in a signed word. */
  private static final int TERMS_BETWEEN_CARRIES = 16;

  private final Modulus modulus;
  private final int limbs;

  /** How many low limbs stay far enough below the modulus to be added as they are. */
  private final int smallLimbs;

  private final WideIntegers.Factor one;
  private final long[] columns;
  private int uncarried;

  public WideSum(WideIntegers integers) {
    modulus = integers.modulus;
    limbs = integers.limbs();
    smallLimbs = (modulus.value().bitLength() - 16) / Limbs.BITS;
    one = integers.factor(Residue.of(modulus, 1));
    columns = new long[modulus.size + WideIntegers.SCALE];
  }

  public void add(long[] wide, int offset) {
    for (int k = 0; k < smallLimbs; k++) {
      columns[k + WideIntegers.SCALE] += wide[offset + k];
    }
    accumulate(one.table, wide, offset, smallLimbs);
  }

  public void addProduct(WideIntegers.Factor factor, long[] wide, int offset) {
    accumulate(factor.table, wide, offset, 0);
  }

  /** Writes the reduced sum, big-endian, and starts again from zero. */
  public void drain(byte[] target, int offset) {
    if (modulus.size == 5) {
      FiveLimbs.reduce(modulus, columns);
    } else {
      reduce();
    }
    Limbs.store(columns, 0, target, offset, modulus.bytes());
    close();
  }

  private void reduce() {
    long[] m = modulus.limbs;
    for (int step = 0; step < WideIntegers.SCALE; step++) {
      // A multiple of either sign leaves the result within about m/2 of zero.
      long multiple = (columns[0] * modulus.negatedInverse) << 12 >> 12;
      long carry = (columns[0] + Limbs.low(multiple, m[0])) >> Limbs.BITS;
      for (int i = 1; i < m.length; i++) {
        columns[i - 1] = columns[i] + Limbs.low(multiple, m[i]) + Limbs.high(multiple, m[i - 1]);
      }
      columns[0] += carry;
      columns[m.length - 1] = columns[m.length + step] + Limbs.high(multiple, m[m.length - 1]);
    }
    modulus.liftNegative(columns, 0);
  }

  private void accumulate(long[] table, long[] wide, int offset, int firstLimb) {
    if (modulus.size == 5) {
      FiveLimbs.accumulate(table, wide, offset, firstLimb, columns);
    } else {
      for (int k = firstLimb; k < limbs; k++) {
        addMultiple(wide[offset + k] << 1, table, k * modulus.size);
      }
    }
    if (++uncarried == TERMS_BETWEEN_CARRIES) {
      for (int i = 0; i < columns.length - 1; i++) {
        columns[i + 1] += columns[i] >> Limbs.BITS;
        columns[i] &= Limbs.MASK;
      }
      uncarried = 0;
    }
  }

  private void addMultiple(long doubledLimb, long[] table, int row) {
    long high = 0;
    for (int i = 0; i < modulus.size; i++) {
      columns[i] += high + ((doubledLimb * table[row + i]) >>> 12);
      high = Math.multiplyHigh(doubledLimb, table[row + i]);
    }
    columns[modulus.size] += high;
  }

  @Override
  public void close() {
    Arrays.fill(columns, 0);
    uncarried = 0;
  }
}
