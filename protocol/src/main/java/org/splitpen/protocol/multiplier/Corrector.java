package org.splitpen.protocol.multiplier;

import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.field.WideSum;
import org.splitpen.protocol.ot.CoordinatorRows;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Region;

/** The coordinator's loop over rows: Y_j = p0_j - p1_j + (x1', mask), with one reduction each. */
final class Corrector implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final Batch batch;
  private final CoordinatorRows rows;
  private final Region corrections;
  private final Pads pads;
  private final WideSum sum;

  Corrector(Batch batch, byte[] padContext, CoordinatorRows rows, Region corrections) {
    this.batch = batch;
    this.rows = rows;
    this.corrections = corrections;
    pads = secrets.own(new Pads(batch.parameters, padContext));
    sum = secrets.own(new WideSum(batch.wide));
  }

  /**
   * Writes every Y_j of multiplication i, and leaves its p0_j in {@code first} and {@code second}.
   */
  void correct(int i, SecretScalar factor, SecretScalar mask, long[] first, long[] second) {
    try (var scratch = new Secrets()) {
      long[] wideFactor = scratch.own(factor.exportTo(batch::widen));
      long[] wideMask = scratch.own(mask.exportTo(batch::widen));
      long[] ifZero = scratch.own(new long[batch.parameters.rowWords()]);
      long[] ifOne = scratch.own(new long[batch.parameters.rowWords()]);
      long[] otherFirst = scratch.own(new long[batch.wide.limbs()]);
      long[] otherSecond = scratch.own(new long[batch.wide.limbs()]);
      for (int l = 0; l < batch.xi; l++) {
        int j = i * batch.xi + l;
        int offset = l * batch.wide.limbs();
        int place = 2 * l % Pads.RUN;
        if (place == 0) {
          hashPadsFrom(j, ifZero, ifOne);
        }
        pads.read(place, first, second, offset);
        pads.read(place + 1, otherFirst, otherSecond, 0);
        write(2 * j, first, offset, otherFirst, wideFactor);
        write(2 * j + 1, second, offset, otherSecond, wideMask);
      }
    }
  }

  /** p0 at the even places, and p1 at the odd ones. */
  private void hashPadsFrom(int j, long[] ifZero, long[] ifOne) {
    for (int k = 0; k < Pads.RUN / 2; k++) {
      rows.rows(j + k, ifZero, ifOne);
      pads.ask(2 * k, j + k, ifZero);
      pads.ask(2 * k + 1, j + k, ifOne);
    }
    pads.run();
  }

  /** Writes p0 - p1 + input as the scalar at {@code place}, and overwrites p1 to do it. */
  private void write(int place, long[] p0, int offset, long[] p1, long[] input) {
    for (int k = 0; k < p1.length; k++) {
      p1[k] = p0[offset + k] - p1[k] + input[k];
    }
    sum.add(p1, 0);
    sum.drain(corrections.array(), corrections.offset() + place * batch.curve.scalarBytes());
  }

  @Override
  public void close() {
    secrets.close();
  }
}
