package org.splitpen.alternatives.homomorphic;

import static org.splitpen.protocol.Holder.COORDINATOR;

import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.rounds.Pair;

/** Of the cosigner's proof for K, and the coordinator's for D. */
public record Contexts(Context enc, Context aff) {
  /** A batch saves no work here, so it is one presignature. */
  public static final BatchSizes BATCH_SIZES = new BatchSizes(1, 1);

  /** Generous room for one multiplication. */
  public static final long WORKING_BYTES = 256 << 10;

  static Contexts of(Pair pair, byte[] bid) {
    return new Contexts(
        new Context(pair.curve, "multiply", pair.cosigner, bid),
        new Context(pair.curve, "multiply", COORDINATOR, bid));
  }
}
