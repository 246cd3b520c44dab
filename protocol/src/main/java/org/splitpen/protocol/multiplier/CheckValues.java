package org.splitpen.protocol.multiplier;

import java.util.Arrays;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Wipeable;

/** Check M's mu: the hash of theta * first + second, over all rows in order (section 4.2). */
final class CheckValues implements Wipeable {
  private final RowKernel kernel;
  private final Transcript mu;
  private final Scalar theta;
  private final byte[] field;

  CheckValues(Batch batch, byte[] padContext, Scalar theta) {
    this.kernel = batch.kernel;
    this.mu = batch.mu(padContext);
    this.theta = theta;
    this.field = new byte[batch.xi * batch.curve.scalarBytes()];
  }

  /** Adds the next multiplication's rows. */
  void add(long[] pairs) {
    kernel.checkValues(theta, pairs, field);
    mu.add(field);
  }

  byte[] finish() {
    return mu.toBytes();
  }

  @Override
  public void close() {
    Arrays.fill(field, (byte) 0);
  }
}
