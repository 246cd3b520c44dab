package org.splitpen.protocol.ot;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.splitpen.protocol.secret.Wipeable;

/**
 * The extension's matrix: filled and hashed by columns, then transposed and read by rows. It is cut
 * into blocks of 128 rows. A block holds the first 64 bits of every column and then the second 64,
 * so that {@link ColumnHash} can add whole blocks and the transposition works in place.
 */
final class BitMatrix implements Wipeable {
  static final int BLOCK_ROWS = 128;
  static final int BLOCK_BYTES = BLOCK_ROWS / 8;
  static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final int columns;
  private final long[][] blocks;

  BitMatrix(int columns, int rows) {
    this.columns = columns;
    this.blocks = new long[rows / BLOCK_ROWS][2 * columns];
  }

  /** All ones if the bit is set, else zero. */
  static long bitMask(long[] words, int bit) {
    return -((words[bit >> 6] >>> bit) & 1);
  }

  int columns() {
    return columns;
  }

  long[] block(int index) {
    return blocks[index];
  }

  /** Row j of a column is bit j mod 8 of byte j / 8. */
  void setColumn(int column, byte[] bits) {
    for (int b = 0; b < blocks.length; b++) {
      blocks[b][column] = (long) WORD.get(bits, BLOCK_BYTES * b);
      blocks[b][columns + column] = (long) WORD.get(bits, BLOCK_BYTES * b + 8);
    }
  }

  void transpose() {
    for (long[] block : blocks) {
      for (int square = 0; square < block.length; square += 64) {
        transposeSquare(block, square);
      }
    }
  }

  /** Fills {@code target} with the rows from {@code first} on, once the matrix is transposed. */
  void rows(int first, long[] target) {
    for (int row = first, filled = 0; filled < target.length; row++) {
      long[] block = blocks[row / BLOCK_ROWS];
      int start = ((row >> 6) & 1) * columns + (row & 63);
      for (int column = 0; column < columns; column += 64) {
        target[filled++] = block[start + column];
      }
    }
  }

  /** Transposes 64 x 64 bits, by swapping the off-diagonal quarters of ever smaller squares. */
  private static void transposeSquare(long[] words, int offset) {
    long mask = 0xffffffffL;
    for (int half = 32; half > 0; half >>= 1, mask ^= mask << half) {
      for (int i = 0; i < 64; i = (i + half + 1) & ~half) {
        long differing = ((words[offset + i] >>> half) ^ words[offset + i + half]) & mask;
        words[offset + i] ^= differing << half;
        words[offset + i + half] ^= differing;
      }
    }
  }

  @Override
  public void close() {
    for (long[] block : blocks) {
      Arrays.fill(block, 0);
    }
  }
}
