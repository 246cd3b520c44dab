package org.splitpen.protocol.xue;

import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.multiplier.Batch;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.OtMultiplier;
import org.splitpen.protocol.rounds.Pair;

/** The default protocol: Xue et al.'s, with an OT multiplier. */
public final class XueOt extends Xue {
  /** Generous room for one presignature's scalars, points, and parts of M4 and M5. */
  private static final int BYTES_BESIDE_MULTIPLIER = 4096;

  @Override
  public String name() {
    return Protocols.DEFAULT;
  }

  @Override
  public BatchSizes batchSizes() {
    return new BatchSizes(BATCH_STEP, MAX_BATCH);
  }

  @Override
  public long batchBytes(Curve curve, int count) {
    return Batch.workingBytes(curve, count) + (long) count * BYTES_BESIDE_MULTIPLIER;
  }

  @Override
  protected Multiplier multiplier(Pair pair) {
    return new OtMultiplier();
  }
}
