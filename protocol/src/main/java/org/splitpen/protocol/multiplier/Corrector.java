package org.splitpen.protocol.multiplier;

import java.nio.ByteBuffer;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ot.CoordinatorRows;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Region;

/** The coordinator's work on rows: Y_j = p0_j - p1_j + (x1', mask). */
final class Corrector implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final Batch batch;
  private final byte[] padContext;
  private final CoordinatorRows rows;
  private final Region corrections;
  private final long[] ifZero;
  private final long[] ifOne;
  private final long[] p1;
  private final byte[] inputs;

  Corrector(Batch batch, byte[] padContext, CoordinatorRows rows, Region corrections) {
    this.batch = batch;
    this.padContext = padContext;
    this.rows = rows;
    this.corrections = corrections;
    ifZero = secrets.own(batch.newRows());
    ifOne = secrets.own(batch.newRows());
    p1 = secrets.own(batch.kernel.newPairs());
    inputs = secrets.own(new byte[2 * batch.curve.scalarBytes()]);
  }

  /** Writes every Y_j of multiplication i, and leaves its p0_j in {@code p0}. */
  void correct(int i, SecretScalar factor, SecretScalar mask, long[] p0) {
    int first = i * batch.xi;
    rows.rows(first, ifZero, ifOne);
    batch.kernel.pad(padContext, first, ifZero, p0);
    batch.kernel.pad(padContext, first, ifOne, p1);
    var both = ByteBuffer.wrap(inputs);
    factor.exportTo(both::put);
    mask.exportTo(both::put);
    batch.kernel.correct(p0, p1, inputs, corrections.part(i, batch.count));
  }

  @Override
  public void close() {
    secrets.close();
  }
}
