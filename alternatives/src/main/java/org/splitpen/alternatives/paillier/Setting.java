package org.splitpen.alternatives.paillier;

import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.protocol.proof.Context;

/** What a range proof is about and under: the Paillier key, and the verifier's parameters. */
public record Setting(Sizes sizes, PaillierKey key, RingPedersen verifier) {
  /** In ±2^(ls l) Nh. */
  Range blinds(int ls) {
    return sizes.signed(ls, verifier.modulus());
  }

  Challenge challenge(Context context, String proof) {
    return new Challenge(context, proof).add(key.modulus()).add(verifier.numbers());
  }
}
