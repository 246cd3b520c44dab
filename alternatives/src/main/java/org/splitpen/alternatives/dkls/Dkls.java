package org.splitpen.alternatives.dkls;

import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Batch;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.OtMultiplier;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;

/**
 * The two-party ECDSA of Doerner, Kondi, Lee and shelat, for additive shares, on our OT multiplier.
 */
public final class Dkls implements Protocol {
  private static final int MOST_IN_A_BATCH = 256;

  @Override
  public String name() {
    return "dkls";
  }

  @Override
  public BatchSizes batchSizes() {
    return new BatchSizes(BATCH_STEP, MOST_IN_A_BATCH);
  }

  @Override
  public long batchBytes(Curve curve, int count) {
    return Batch.workingBytes(curve, Triple.SIZE * count);
  }

  @Override
  public Turn<CoordinatorLink> open(LinkContext context) {
    var ot = new OtMultiplier();
    return CoordinatorEnd.open(
        new Pair(name(), context),
        ot.material(),
        (end, kept) ->
            ot.open(
                end,
                kept,
                multiplier -> end.link(batchSizes(), count -> presign(end, multiplier, count))));
  }

  /** M0 to M3. */
  private Turn<List<Presignature>> presign(
      CoordinatorEnd end, Multiplier.Coordinator multiplier, int count) throws OutOfStep {
    int products = Triple.SIZE * count;
    return end.beginBatch(
        count,
        batchBytes(end.pair.curve, count),
        multiplier.firstBytes(products),
        (bid, m1, kept) ->
            multiplier.multiply(
                bid,
                products,
                m1,
                kept,
                (made, _, _) -> {
                  var presignatures = new ArrayList<Presignature>();
                  for (int i = 0; i < count; i++) {
                    presignatures.add(
                        new CoordinatorSigning(
                            end, new Place(end.pair, bid, i), new Triple(made, i)));
                  }
                  return new Turn.Done<>(presignatures);
                }));
  }

  @Override
  public CosignerLink accept(LinkContext context) {
    var pair = new Pair(name(), context);
    var ot = new OtMultiplier();
    int maxSigningBytes = Asked.MAX_BYTES + Response.bytes(pair.curve);
    return CosignerEnd.accept(
        pair,
        ot.material(),
        maxSigningBytes,
        (end, sid) -> ot.accept(end, sid, multiplier -> offerBatches(end, sid, multiplier)));
  }

  private void offerBatches(CosignerEnd end, byte[] sid, Multiplier.Cosigner multiplier) {
    end.offerBatches(
        sid,
        this,
        count -> multiplier.firstBytes(Triple.SIZE * count),
        (bid, count, m1, kept) ->
            multiplier.begin(
                bid,
                Triple.SIZE * count,
                m1,
                kept,
                (made, _) -> {
                  for (int i = 0; i < count; i++) {
                    end.pool(
                        new CosignerPresignature(
                            end, new Place(end.pair, bid, i), new Triple(made, i)));
                  }
                }));
  }
}
