package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Edits.overwrite;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.BODY;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.KEY;
import static org.splitpen.protocol.Links.XUE_OT;
import static org.splitpen.protocol.Links.context;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;
import static org.splitpen.protocol.Links.step;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.generation.Basis;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.xue.Script.Message;

/** Section 7: what a restart or a retry explains is refused, blames nobody and spares the link. */
class OutOfStepTest {
  @Test
  void noMessageIsAnsweredTwice() throws Exception {
    var script = new Script();
    script.run();
    Map<Message, Reason> refusals =
        Map.of(
            Message.HELLO, Reason.OUT_OF_ORDER,
            Message.BASE_OT, Reason.UNKNOWN_LINK,
            Message.M0, Reason.OUT_OF_ORDER,
            Message.M2, Reason.UNKNOWN_BATCH,
            Message.M4, Reason.UNKNOWN_BATCH,
            Message.SIGN, Reason.OUT_OF_ORDER);

    script.sent.forEach((message, bytes) -> {
      Reason reason = refusals.getOrDefault(message, Reason.OUT_OF_ORDER);
      assertOutOfStep(reason, () -> script.cosigner.answer(bytes));
      assertThatThrownBy(() -> script.cosigner.take(bytes)).isInstanceOf(OutOfStep.class);
    });

    assertThat(script.cosigner.pooled()).isEqualTo(7);
  }

  @Test
  void aRestartedCosignerKnowsNothingOfAnOldLink() throws Exception {
    var old = new Script();
    old.run();
    CosignerLink restarted = XUE_OT.accept(context(COSIGNER));

    assertThat(restarted.answer(old.sent.get(Message.HELLO)))
        .isNotEqualTo(old.sent.get(Message.HELLO_REPLY));

    assertOutOfStep(Reason.UNKNOWN_LINK, () -> restarted.answer(old.sent.get(Message.BASE_OT)));
    assertOutOfStep(Reason.UNKNOWN_LINK, () -> restarted.answer(old.sent.get(Message.M0)));
    assertOutOfStep(Reason.UNKNOWN_BATCH, () -> restarted.answer(old.sent.get(Message.M2)));
    assertOutOfStep(Reason.UNKNOWN_PRESIGNATURE, () -> restarted.take(old.sent.get(Message.SIGN)));
    assertThat(restarted.isOpen()).isTrue();
  }

  @Test
  void m4IsNotTakenBeforeM2() throws Exception {
    var link = open();
    var m2 = step(link.coordinator().presign(8), link.cosigner());
    byte[] early = overwrite(send(m2).message(), 1, new byte[] {5});

    assertOutOfStep(Reason.UNKNOWN_BATCH, () -> link.cosigner().answer(early));

    assertThat(LocalLink.drive(m2, link.cosigner()::answer)).hasSize(8);
  }

  @Test
  void aReplyToAnotherMessageEndsOnlyThatExchange() throws Exception {
    var link = open();
    var first = send(link.coordinator().presign(8));
    var second = send(link.coordinator().presign(8));
    byte[] toSecond = link.cosigner().answer(second.message());
    byte[] toFirst = link.cosigner().answer(first.message());

    assertOutOfStep(Reason.OUT_OF_ORDER, () -> first.receive(toSecond));

    assertOutOfStep(Reason.OUT_OF_ORDER, () -> first.receive(toFirst));
    assertThat(LocalLink.drive(second.receive(toSecond), link.cosigner()::answer)).hasSize(8);
  }

  @ParameterizedTest
  @EnumSource(names = {"HELLO", "M1", "M2", "SIGN", "SIGN_REPLY"})
  void anotherVersionIsNobodysFault(Message message) {
    var script = new Script().altering(message, bytes -> overwrite(bytes, 0, new byte[] {2}));

    assertOutOfStep(Reason.OTHER_VERSION, script::run);

    assertThat(script.isOpenAtReceiverOf(message)).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"M0", "M1"})
  void lessThanAHeaderNamesNoLink(Message message) {
    var script = new Script().altering(message, bytes -> Arrays.copyOf(bytes, BODY - 1));

    assertOutOfStep(Reason.UNKNOWN_LINK, script::run);

    assertThat(script.isOpenAtReceiverOf(message)).isTrue();
  }

  @Test
  void partiesThatDifferOnTheEpochOrThePairOpenNoLink() {
    SharedKey key = KEY.commit().key();
    Proposal p = key.proposal();
    var later =
        new Proposal(
            p.keyId(),
            p.keyName(),
            CURVE,
            p.protocol(),
            2,
            1,
            p.holders(),
            List.of(),
            Basis.of(key));
    var refreshed = new SharedKey(later, key.publicKey(), key.publicShares());
    var random = Seeded.random(1);

    for (LinkContext other :
        List.of(
            new LinkContext(refreshed, COSIGNER, KEY.share(COSIGNER), random),
            KEY.context(2, 2, random))) {
      assertOutOfStep(Reason.OTHER_KEY, () -> new LocalLink(XUE_OT, context(COORDINATOR), other));
    }
  }
}
