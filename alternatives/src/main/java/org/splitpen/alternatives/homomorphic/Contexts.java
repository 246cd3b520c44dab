package org.splitpen.alternatives.homomorphic;

import static org.splitpen.protocol.Holder.COORDINATOR;

import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.rounds.Pair;

/** Of the cosigner's proof for K, and the coordinator's for D. */
public record Contexts(Context enc, Context aff) {

  static Contexts of(Pair pair, byte[] bid) {
    return new Contexts(
        new Context(pair.curve, "multiply", pair.cosigner, bid),
        new Context(pair.curve, "multiply", COORDINATOR, bid));
  }
}
