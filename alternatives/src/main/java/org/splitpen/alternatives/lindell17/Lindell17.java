package org.splitpen.alternatives.lindell17;

import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.BatchSizes;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;

/** Lindell's two-party ECDSA (CRYPTO 2017), for additive shares. It needs no presigning. */
public final class Lindell17 implements Protocol {
  static final String NAME = "lindell17";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean isExperimental() {
    return true;
  }

  @Override
  public BatchSizes batchSizes() {
    return new BatchSizes(BATCH_STEP, BATCH_STEP);
  }

  @Override
  public long batchBytes(Curve curve, int count) {
    return 0;
  }

  @Override
  public Optional<Material> material() {
    return Optional.of(new LindellMaterial());
  }

  @Override
  public Optional<StateRules> stateRules() {
    return Optional.of(new Guard());
  }

  @Override
  public Optional<String> successor() {
    return Optional.of(Protocols.DEFAULT);
  }

  /** A presignature is only a number here, and costs no message. */
  @Override
  public Turn<CoordinatorLink> open(LinkContext context) {
    var pair = new Pair(NAME, context);
    byte[] shared = KeptMaterial.shared(pair.durable().material());
    var numbers = new AtomicInteger();
    return CoordinatorEnd.open(
        pair,
        shared,
        (end, _) -> {
          EncryptedShare share = EncryptedShare.decode(shared, pair.curve);
          return new Turn.Done<>(
              end.link(
                  batchSizes(),
                  count -> {
                    var numbered = new ArrayList<Presignature>();
                    for (int i = 0; i < count; i++) {
                      numbered.add(
                          new CoordinatorSigning(
                              end,
                              new Place(pair, end.sid(), numbers.incrementAndGet()),
                              share.key()));
                    }
                    return new Turn.Done<>(numbered);
                  }));
        });
  }

  @Override
  public CosignerLink accept(LinkContext context) {
    var pair = new Pair(NAME, context);
    byte[] shared = KeptMaterial.shared(pair.durable().material());
    return CosignerEnd.accept(
        pair,
        shared,
        CosignerSigning.maxMessageBytes(pair.curve),
        (end, sid) -> {
          EncryptedShare share = EncryptedShare.decode(shared, pair.curve);
          end.offerSigning(sid, place -> new CosignerSigning(end, place, share));
        });
  }
}
