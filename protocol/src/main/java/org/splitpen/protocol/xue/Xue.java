package org.splitpen.protocol.xue;

import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;

/** The two-party ECDSA of Xue et al. (CCS 2021) with late nonces, on any multiplier. */
public abstract class Xue implements Protocol {
  /** For one end of one link. */
  protected abstract Multiplier multiplier(Pair pair);

  @Override
  public final Turn<CoordinatorLink> open(LinkContext context) {
    var pair = new Pair(name(), context);
    Multiplier multiplier = multiplier(pair);
    return CoordinatorEnd.open(
        pair,
        multiplier.material(),
        (end, kept) ->
            multiplier.open(
                end, kept, side -> end.link(batchSizes(), new Coordinator(this, end, side))));
  }

  @Override
  public final CosignerLink accept(LinkContext context) {
    var pair = new Pair(name(), context);
    Multiplier multiplier = multiplier(pair);
    return CosignerEnd.accept(
        pair,
        multiplier.material(),
        Asked.MAX_BYTES + Nonce.bytes(pair.curve),
        (end, sid) ->
            multiplier.accept(
                end,
                sid,
                side -> end.offerBatches(sid, this, side::firstBytes, new Cosigner(end, side))));
  }
}
