package org.splitpen.alternatives.xuepaillier;

import java.util.Optional;
import org.splitpen.alternatives.homomorphic.HomomorphicXue;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.rounds.Pair;

/** The protocol of Xue et al. with a Paillier multiplier. */
public final class XuePaillier extends HomomorphicXue {
  static final String NAME = "xue-paillier";

  @Override
  public String name() {
    return NAME;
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
