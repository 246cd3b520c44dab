package org.splitpen.alternatives.homomorphic;

import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.xue.Xue;

/** The protocol of Xue et al. with a multiplier that encrypts. */
public abstract class HomomorphicXue extends Xue {
  /** A batch saves no work here, so it is one presignature. */
  @Override
  public final BatchSizes batchSizes() {
    return new BatchSizes(1, 1);
  }

  /** Generous room for one multiplication. */
  @Override
  public final long batchBytes(Curve curve, int count) {
    return 256 << 10;
  }
}
