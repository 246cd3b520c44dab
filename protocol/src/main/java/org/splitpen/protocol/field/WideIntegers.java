package org.splitpen.protocol.field;

import java.util.Arrays;

/**
 * Integers wider than the modulus, left unreduced in flat arrays of limbs. The multiplier handles
 * thousands for each signature, too many to give each an object or a reduction. Limbs need not be
 * carried: each may have either sign, and up to 53 bits.
 */
public final class WideIntegers {
  /** Sums are kept times 2^(52 * this), so that two Montgomery steps finish reducing them. */
  static final int SCALE = 2;

  /**
   * A table's limbs are shifted up this far. Times twice a limb, the high word of the product is
   * then all above its 52 low bits, and the low word is those bits, shifted up by 12.
   */
  private static final int TABLE_SHIFT = 11;

  final Modulus modulus;
  private final long[][] placeValues;

  public WideIntegers(Modulus modulus, int bytes) {
    this.modulus = modulus;
    this.placeValues = new long[Limbs.count(bytes)][];
    Arrays.setAll(
        placeValues,
        k -> Limbs.of(Modulus.powerOfLimb(k + SCALE).mod(modulus.value()), modulus.size));
  }

  /** The number of limbs in each integer. */
  public int limbs() {
    return placeValues.length;
  }

  /** Prepares a public, big-endian integer for multiplying many wide ones. */
  public Factor factor(byte[] encoded) {
    return factor(Residue.reduce(modulus, encoded, 0, encoded.length));
  }

  Factor factor(Residue value) {
    long[] table = new long[limbs() * modulus.size];
    for (int k = 0; k < limbs(); k++) {
      System.arraycopy(value.timesPlain(placeValues[k]), 0, table, k * modulus.size, modulus.size);
    }
    Arrays.setAll(table, i -> table[i] << TABLE_SHIFT);
    return new Factor(table);
  }

  /** A value times each limb's place value, reduced beforehand, so that products stay narrow. */
  public static final class Factor {
    final long[] table;

    private Factor(long[] table) {
      this.table = table;
    }
  }
}
