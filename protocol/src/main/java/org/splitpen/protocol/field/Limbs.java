package org.splitpen.protocol.field;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Integers as arrays of 52-bit limbs, least significant first. The spare 12 bits of each word let
 * sums of products pile up without carries, which Java cannot express without a comparison.
 */
public final class Limbs {
  static final int BITS = 52;
  static final long MASK = (1L << BITS) - 1;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Limbs() {}

  /** The number of limbs that {@code bytes} bytes fill. */
  public static int count(int bytes) {
    return Math.ceilDiv(8 * bytes, BITS);
  }

  /** Reads a big-endian integer of at least 8 bytes into {@code count(length)} limbs. */
  public static void load(byte[] source, int from, int length, long[] limbs, int to) {
    if (length == 32 || length == 48) {
      loadWords(source, from + length, length == 48, limbs, to);
      return;
    }
    for (int bit = 0; bit < 8 * length; bit += BITS) {
      int start = length - 8 - (bit >> 3);
      int inside = Math.max(start, 0);
      long word = (long) WORD.get(source, from + inside);
      limbs[to++] = (word >>> (8 * (inside - start) + (bit & 7))) & MASK;
    }
  }

  /** {@link #load} for the scalars and the wide integers of 256-bit curves. */
  private static void loadWords(byte[] source, int end, boolean wide, long[] limbs, int to) {
    long w0 = (long) WORD.get(source, end - 8);
    long w1 = (long) WORD.get(source, end - 16);
    long w2 = (long) WORD.get(source, end - 24);
    long w3 = (long) WORD.get(source, end - 32);
    limbs[to] = w0 & MASK;
    limbs[to + 1] = (w0 >>> 52 | w1 << 12) & MASK;
    limbs[to + 2] = (w1 >>> 40 | w2 << 24) & MASK;
    limbs[to + 3] = (w2 >>> 28 | w3 << 36) & MASK;
    limbs[to + 4] = w3 >>> 16;
    if (wide) {
      long w4 = (long) WORD.get(source, end - 40);
      long w5 = (long) WORD.get(source, end - 48);
      limbs[to + 4] = (w3 >>> 16 | w4 << 48) & MASK;
      limbs[to + 5] = (w4 >>> 4) & MASK;
      limbs[to + 6] = (w4 >>> 56 | w5 << 8) & MASK;
      limbs[to + 7] = w5 >>> 44;
    }
  }

  /** Writes {@code count(length)} carried limbs as a big-endian integer. */
  static void store(long[] limbs, int from, byte[] target, int to, int length) {
    if (length == 32) {
      WORD.set(target, to + 24, limbs[from] | limbs[from + 1] << 52);
      WORD.set(target, to + 16, limbs[from + 1] >>> 12 | limbs[from + 2] << 40);
      WORD.set(target, to + 8, limbs[from + 2] >>> 24 | limbs[from + 3] << 28);
      WORD.set(target, to, limbs[from + 3] >>> 36 | limbs[from + 4] << 16);
      return;
    }
    long previous = 0;
    for (int bit = 0; bit < 8 * length; bit += BITS) {
      // Every other limb starts in the middle of a byte, which it shares with the limb below.
      long limb = limbs[from++];
      long word = (limb << (bit & 7)) | (previous >>> (BITS - (bit & 7)));
      int end = length - (bit >> 3);
      if (end >= 8) {
        WORD.set(target, to + end - 8, word);
      } else {
        for (int i = end - 1; i >= 0; i--, word >>>= 8) {
          target[to + i] = (byte) word;
        }
      }
      previous = limb;
    }
  }

  /** The low 52 bits of a product. */
  static long low(long a, long b) {
    return (a * b) & MASK;
  }

  /** The rest of a product, rounded down, for factors of either sign below 2^57. */
  static long high(long a, long b) {
    return Math.multiplyHigh(a << 6, b << 6);
  }

  /** The limbs of a public constant. */
  static long[] of(BigInteger constant, int count) {
    long[] limbs = new long[count];
    Arrays.setAll(limbs, i -> constant.shiftRight(BITS * i).longValue() & MASK);
    return limbs;
  }
}
