package org.splitpen.alternatives.xuecl;

import java.util.List;
import org.splitpen.alternatives.classgroup.ClassGroup;
import org.splitpen.alternatives.homomorphic.HomomorphicXue;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.rounds.Pair;

/** The protocol of Xue et al. with a class-group multiplier. */
public final class XueCl extends HomomorphicXue {
  @Override
  public String name() {
    return "xue-cl";
  }

  @Override
  public boolean isExperimental() {
    return true;
  }

  /** The group's sizes are for a q of 256 bits. */
  @Override
  public List<Curve> curves() {
    return List.of(Curve.P256, Curve.SECP256K1);
  }

  @Override
  public void load(Curve curve) {
    curve.load();
    ClassGroup.load();
  }

  @Override
  protected Multiplier multiplier(Pair pair) {
    return new ClMultiplier();
  }
}
