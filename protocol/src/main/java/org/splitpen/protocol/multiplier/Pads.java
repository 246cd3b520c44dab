package org.splitpen.protocol.multiplier;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.splitpen.protocol.field.Limbs;
import org.splitpen.protocol.ot.Parameters;
import org.splitpen.protocol.secret.Wipeable;

/** pad(j, row): two wide integers from the hashes of pc, the row, j and a counter (section 4.2). */
final class Pads implements Wipeable {
  private static final VarHandle ROW_WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INDEX =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  /** So many pads are hashed in one run. It divides every xi. */
  static final int RUN = 16;

  private final int hashBytes;
  private final int wideBytes;
  private final int rowWords;
  private final int hashesEach;
  private final int indexOffset;
  private final BlockHash hash;
  private final byte[] stream;

  Pads(Parameters parameters, byte[] padContext) {
    hashBytes = parameters.curve().hashBytes();
    wideBytes = parameters.curve().wideBytes();
    rowWords = parameters.rowWords();
    hashesEach = Math.ceilDiv(2 * wideBytes, hashBytes);
    indexOffset = hashBytes + parameters.lambda() / 8;
    int counterOffset = indexOffset + Integer.BYTES;
    hash = BlockHash.fastest(parameters.curve(), counterOffset + 1, RUN * hashesEach);
    stream = new byte[RUN * hashesEach * hashBytes];
    for (int block = 0; block < RUN * hashesEach; block++) {
      System.arraycopy(padContext, 0, hash.blocks, block * hash.blockBytes, hashBytes);
      hash.blocks[block * hash.blockBytes + counterOffset] = (byte) (block % hashesEach);
    }
  }

  /** Writes the pads of rows j to j + RUN - 1, each as its two integers. */
  void hash(int j, long[] rows, int from, long[] pairs, int to) {
    for (int block = 0; block < RUN * hashesEach; block++) {
      int at = block * hash.blockBytes;
      int place = block / hashesEach;
      for (int word = 0; word < rowWords; word++) {
        long bits = rows[from + place * rowWords + word];
        ROW_WORD.set(hash.blocks, at + hashBytes + Long.BYTES * word, bits);
      }
      INDEX.set(hash.blocks, at + indexOffset, j + place);
    }
    hash.hashAll(stream);
    int limbs = Limbs.count(wideBytes);
    for (int place = 0; place < RUN; place++) {
      int at = place * hashesEach * hashBytes;
      Limbs.load(stream, at, wideBytes, pairs, to + 2 * place * limbs);
      Limbs.load(stream, at + wideBytes, wideBytes, pairs, to + (2 * place + 1) * limbs);
    }
  }

  @Override
  public void close() {
    hash.close();
    Arrays.fill(stream, (byte) 0);
  }
}
