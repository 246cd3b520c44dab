package org.splitpen.alternatives.xuepaillier;

import java.util.Optional;
import org.splitpen.alternatives.homomorphic.Contexts;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.xue.Xue;

/** The protocol of Xue et al. with a Paillier multiplier. */
public final class XuePaillier extends Xue {
  static final String NAME = "xue-paillier";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public BatchSizes batchSizes() {
    return Contexts.BATCH_SIZES;
  }

  @Override
  public long batchBytes(Curve curve, int count) {
    return Contexts.WORKING_BYTES;
  }

  @Override
  public Optional<Material> material() {
    return Optional.of(new PaillierMaterial());
  }

  @Override
  protected Multiplier multiplier(Pair pair) {
    return new PaillierMultiplier(pair);
  }
}
