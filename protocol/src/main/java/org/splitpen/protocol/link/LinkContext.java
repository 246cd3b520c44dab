package org.splitpen.protocol.link;

import java.security.SecureRandom;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.generation.SharedKey;

/**
 * What one party brings to a link between the coordinator and one cosigner.
 *
 * @param share this party's own share
 * @param budget asked before each batch is allocated
 */
public record LinkContext(
    SharedKey key,
    int cosignerIndex,
    ShareSource share,
    SecureRandom random,
    MemoryBudget budget,
    Durable durable) {
  public LinkContext {
    if (key.proposal().holder(cosignerIndex).index() == Holder.COORDINATOR) {
      throw new IllegalArgumentException("cosigners' indices start at 2");
    }
  }

  public LinkContext(SharedKey key, int cosignerIndex, ShareSource share, SecureRandom random) {
    this(key, cosignerIndex, share, random, MemoryBudget.unlimited(), Durable.NONE);
  }

  public LinkContext with(MemoryBudget other) {
    return new LinkContext(key, cosignerIndex, share, random, other, durable);
  }

  public LinkContext with(Durable other) {
    return new LinkContext(key, cosignerIndex, share, random, budget, other);
  }
}
