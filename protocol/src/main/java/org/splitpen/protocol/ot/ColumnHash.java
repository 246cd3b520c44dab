package org.splitpen.protocol.ot;

import java.util.Arrays;
import java.util.stream.Stream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;

/**
 * Check E's universal hash UH (section 4.1): two random linear combinations of a column's blocks in
 * GF(2^128), each hidden by one of the column's last two blocks. Branches follow only chi, which is
 * public.
 */
final class ColumnHash {
  static final int HALVES = 2;
  static final int BYTES = HALVES * BitMatrix.BLOCK_BYTES;

  /** The rows that hide the hash, and are then dropped. */
  static final int HIDING_ROWS = HALVES * BitMatrix.BLOCK_ROWS;

  /** x^128 = x^7 + x^2 + x + 1. */
  private static final long REDUCTION = 0x87;

  private static final int GROUP = 6;

  private final int blocks;

  /** For each half z, block b's coefficient is bits 128 b to 128 b + 127. */
  private final long[][] chi;

  ColumnHash(Curve curve, byte[] t1, int rows) {
    blocks = rows / BitMatrix.BLOCK_ROWS;
    chi = new long[HALVES][2 * blocks];
    for (int z = 0; z < HALVES; z++) {
      for (int b = 0; b < blocks; b++) {
        byte[] hash = Transcript.labelled(curve, "chi").add(t1).add(z).add(b).toBytes();
        chi[z][2 * b] = (long) BitMatrix.WORD.get(hash, 0);
        chi[z][2 * b + 1] = (long) BitMatrix.WORD.get(hash, 8);
      }
    }
  }

  /** Hashes one column, as the definition reads. */
  byte[] ofColumn(byte[] column) {
    byte[] hash = new byte[BYTES];
    long[] sum = new long[2];
    for (int z = 0; z < HALVES; z++) {
      for (int bit = 127; bit >= 0; bit--) {
        timesX(sum);
        for (int b = 0; b < blocks; b++) {
          if (hasBit(z, b, bit)) {
            addBlock(column, b, sum);
          }
        }
      }
      addBlock(column, blocks + z, sum);
      drain(sum, z, hash);
    }
    return hash;
  }

  /**
   * {@link #ofColumn} for all columns at once, concatenated: each addition is one long XOR. Blocks
   * come in groups, whose every sum is made once, and then picked by bits of chi.
   */
  byte[] ofColumns(BitMatrix matrix) {
    int words = 2 * matrix.columns();
    try (var secrets = new Secrets()) {
      long[][] sums = zeros(1 << GROUP, words, secrets);
      long[][] sumByBit = zeros(HALVES * 128, words, secrets);
      for (int first = 0; first < blocks; first += GROUP) {
        int count = Math.min(GROUP, blocks - first);
        for (int subset = 1; subset < 1 << count; subset++) {
          System.arraycopy(sums[subset & (subset - 1)], 0, sums[subset], 0, words);
          add(matrix.block(first + Integer.numberOfTrailingZeros(subset)), sums[subset]);
        }
        for (int k = 0; k < sumByBit.length; k++) {
          int subset = 0;
          for (int b = 0; b < count; b++) {
            subset |= (hasBit(k / 128, first + b, k % 128) ? 1 : 0) << b;
          }
          add(sums[subset], sumByBit[k]);
        }
      }
      byte[] hashes = new byte[matrix.columns() * BYTES];
      long[] sum = secrets.own(new long[words]);
      for (int z = 0; z < HALVES; z++) {
        for (int bit = 127; bit >= 0; bit--) {
          timesX(sum);
          add(sumByBit[128 * z + bit], sum);
        }
        add(matrix.block(blocks + z), sum);
        drain(sum, z, hashes);
      }
      return hashes;
    }
  }

  private static long[][] zeros(int count, int words, Secrets owner) {
    return Stream.generate(() -> owner.own(new long[words])).limit(count).toArray(long[][]::new);
  }

  private boolean hasBit(int z, int block, int bit) {
    return BitMatrix.bitMask(chi[z], 128 * block + bit) != 0;
  }

  private static void addBlock(byte[] column, int block, long[] sum) {
    sum[0] ^= (long) BitMatrix.WORD.get(column, BitMatrix.BLOCK_BYTES * block);
    sum[1] ^= (long) BitMatrix.WORD.get(column, BitMatrix.BLOCK_BYTES * block + 8);
  }

  // The rest work on field elements laid out like a block: all low words, then all high words.

  private static void add(long[] elements, long[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] ^= elements[i];
    }
  }

  private static void timesX(long[] elements) {
    int count = elements.length / 2;
    for (int i = 0; i < count; i++) {
      long low = elements[i];
      long high = elements[count + i];
      elements[i] = (low << 1) ^ (REDUCTION & (high >> 63));
      elements[count + i] = (high << 1) | (low >>> 63);
    }
  }

  private static void drain(long[] elements, int z, byte[] hashes) {
    int count = elements.length / 2;
    for (int i = 0; i < count; i++) {
      int offset = i * BYTES + z * BitMatrix.BLOCK_BYTES;
      BitMatrix.WORD.set(hashes, offset, elements[i]);
      BitMatrix.WORD.set(hashes, offset + 8, elements[count + i]);
    }
    Arrays.fill(elements, 0);
  }
}
