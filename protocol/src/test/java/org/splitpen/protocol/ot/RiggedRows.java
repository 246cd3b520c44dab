package org.splitpen.protocol.ot;

import java.nio.ByteBuffer;
import java.util.Random;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.secret.Secrets;

/** One presignature's rows, with a Delta or choice bits that a test names. */
public final class RiggedRows {
  private final BitMatrix matrix;

  public RiggedRows(Parameters parameters) {
    int rows = Math.ceilDiv(parameters.xi(), BitMatrix.BLOCK_ROWS) * BitMatrix.BLOCK_ROWS;
    matrix = new BitMatrix(parameters.lambda(), rows);
    for (int column = 0; column < parameters.lambda(); column++) {
      matrix.setColumn(column, Seeded.bytes(new Random(column), rows / 8));
    }
  }

  static long[] words(byte[] delta) {
    long[] words = new long[delta.length / Long.BYTES];
    ByteBuffer.wrap(delta).asLongBuffer().get(words);
    return words;
  }

  public CoordinatorRows withDelta(byte[] delta) {
    return new CoordinatorRows(matrix, words(delta), new byte[0]);
  }

  public CosignerRows withChoices(byte[] choices) {
    return new CosignerRows(matrix, choices, new byte[0], new Secrets());
  }
}
