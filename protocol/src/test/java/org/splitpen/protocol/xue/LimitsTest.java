package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Edits.flip;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.KEY;
import static org.splitpen.protocol.Links.XUE_OT;
import static org.splitpen.protocol.Links.context;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;
import static org.splitpen.protocol.Links.step;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.ShareSource;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalLink;

class LimitsTest {
  private static final long BATCH_BYTES = XUE_OT.batchBytes(CURVE, 8);

  private static LinkContext with(int self, ShareSource share, MemoryBudget budget) {
    return new LinkContext(KEY.commit().key(), COSIGNER, share, Seeded.random(self)).with(budget);
  }

  @Test
  void theCoordinatorsMemoryComesBackHoweverABatchEnds() throws Exception {
    var budget = MemoryBudget.of(BATCH_BYTES);
    var link = new LocalLink(XUE_OT, with(1, KEY.share(1), budget), context(COSIGNER));

    link.presign(8);
    try (var _ = send(link.coordinator().presign(8))) {
      assertOutOfStep(Reason.NO_MEMORY, () -> link.coordinator().presign(8));
    }
    var cheated = send(link.coordinator().presign(8));
    byte[] m1 = flip(link.cosigner().answer(cheated.message()), -1);
    assertFault(COSIGNER, Check.EXTENSION, () -> cheated.receive(m1));

    assertThat(budget.tryLease(BATCH_BYTES + 1)).isEmpty();
    assertThat(budget.tryLease(BATCH_BYTES)).isPresent();
  }

  @Test
  void anAbandonedBatchMakesRoomAtTheCosigner() throws Exception {
    var budget = MemoryBudget.of(BATCH_BYTES);
    var link = new LocalLink(XUE_OT, context(1), with(COSIGNER, KEY.share(COSIGNER), budget));
    var abandoned = step(link.coordinator().presign(8), link.cosigner());

    assertThat(link.presign(8)).hasSize(8);

    assertOutOfStep(Reason.UNKNOWN_BATCH, () -> step(abandoned, link.cosigner()));
    assertOutOfStep(Reason.NO_MEMORY, () -> link.presign(16));
  }

  @Test
  void oneBatchTooManyDropsTheOldest() throws Exception {
    var link = open();
    var batches = new ArrayList<Turn<List<Presignature>>>();
    for (int i = 0; i <= CosignerLink.MAX_OPEN_BATCHES; i++) {
      batches.add(step(link.coordinator().presign(8), link.cosigner()));
    }

    assertOutOfStep(Reason.UNKNOWN_BATCH, () -> step(batches.get(0), link.cosigner()));
    assertThat(LocalLink.drive(batches.get(1), link.cosigner()::answer)).hasSize(8);
  }

  @Test
  void theStatedLengthsFitEveryMessage() throws Exception {
    CosignerLink cosigner = XUE_OT.accept(context(COSIGNER));
    CoordinatorLink coordinator = measuring(XUE_OT.open(context(COORDINATOR)), cosigner);

    assertThat(measuring(coordinator.presign(16), cosigner)).hasSize(16);
  }

  private static <T> T measuring(Turn<T> turn, CosignerLink cosigner) throws ProtocolFailure {
    while (turn instanceof Turn.Send<T> send) {
      assertThat(send.message().length).isLessThanOrEqualTo(cosigner.maxMessageBytes());
      byte[] reply = cosigner.answer(send.message());
      assertThat(reply.length).isEqualTo(send.maxReplyBytes());
      turn = send.receive(reply);
    }
    return ((Turn.Done<T>) turn).value();
  }

  @ParameterizedTest
  @ValueSource(ints = {COORDINATOR, COSIGNER})
  void aDamagedShareCostsOneBatchAndBlamesNobody(int unlucky) throws Exception {
    var damaged = new AtomicBoolean(true);
    IntFunction<LinkContext> contextOf =
        self ->
            with(
                self,
                () -> KEY.share(self == unlucky && damaged.get() ? 2 : self).unseal(),
                MemoryBudget.unlimited());
    var link = new LocalLink(XUE_OT, contextOf.apply(COORDINATOR), contextOf.apply(COSIGNER));

    assertThatThrownBy(() -> link.presign(8))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("not holder " + unlucky + "'s share");

    damaged.set(false);
    assertThat(link.presign(8)).hasSize(8);
  }

  @Test
  @Tag("slow")
  void aFullPoolDropsItsOldestPresignatures() throws Exception {
    var link = open();
    Presignature oldest = link.presign(8).getFirst();
    Presignature newest = oldest;
    for (int i = 0; i < CosignerLink.MAX_POOLED / Protocol.MAX_BATCH; i++) {
      newest = link.presign(Protocol.MAX_BATCH).getLast();
    }

    assertThat(link.cosigner().pooled()).isEqualTo(CosignerLink.MAX_POOLED);
    assertOutOfStep(Reason.UNKNOWN_PRESIGNATURE, () -> link.sign(oldest, digest(1)));
    assertThat(Oracle.verifies(KEY.commit().publicKey(), digest(1), link.sign(newest, digest(1))))
        .isTrue();
  }
}
