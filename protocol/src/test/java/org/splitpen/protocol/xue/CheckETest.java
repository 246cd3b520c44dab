package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.KEY;
import static org.splitpen.protocol.Links.XUE_OT;
import static org.splitpen.protocol.Links.context;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;
import static org.splitpen.protocol.Links.step;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.ot.CoordinatorSeeds;
import org.splitpen.protocol.ot.CosignerSeeds;

/** Section 4.1: whether check E passes tells a cheat a bit of Delta, so it gets one failure. */
class CheckETest {
  private LocalLink link;
  private long[] delta;

  @BeforeEach
  void connect() throws Exception {
    link = open();
    delta =
        Memory.read(Memory.find(link.coordinator(), CoordinatorSeeds.class), "delta", long[].class);
  }

  /** From now on the cosigner uses other choice bits in one column, and hashes it all honestly. */
  private void probeAColumnWhereDeltaIs(int bit) {
    int column = Long.numberOfTrailingZeros(bit == 1 ? delta[0] : ~delta[0]);
    Memory.read(Memory.find(link.cosigner(), CosignerSeeds.class), "one", byte[][].class)[column][
            0] ^=
        1;
  }

  @Test
  void aProbeThatGuessesRightChangesNothing() throws Exception {
    probeAColumnWhereDeltaIs(0);

    Signature signature = link.sign(link.presign(8).getFirst(), digest(1));

    assertThat(Oracle.verifies(KEY.commit().publicKey(), digest(1), signature)).isTrue();
  }

  @Test
  void aProbeThatGuessesWrongDestroysDeltaAndAllThatCameFromIt() throws Exception {
    Presignature pooled = link.presign(8).getFirst();
    var awaitingM1 = send(link.coordinator().presign(8));
    byte[] honestM1 = link.cosigner().answer(awaitingM1.message());
    var awaitingM3 = send(step(link.coordinator().presign(8), link.cosigner()));
    byte[] honestM3 = link.cosigner().answer(awaitingM3.message());
    probeAColumnWhereDeltaIs(1);

    assertFault(COSIGNER, Check.EXTENSION, () -> link.presign(8));

    assertThat(delta).containsOnly(0);
    for (byte[] seed :
        Memory.read(
            Memory.find(link.coordinator(), CoordinatorSeeds.class), "seeds", byte[][].class)) {
      assertThat(seed).containsOnly(0);
    }
    assertOutOfStep(Reason.CLOSED, () -> awaitingM1.receive(honestM1));
    assertOutOfStep(Reason.CLOSED, () -> awaitingM3.receive(honestM3));
    assertOutOfStep(Reason.CLOSED, () -> pooled.sign(digest(1), "ana"));
    assertOutOfStep(Reason.CLOSED, () -> link.coordinator().presign(8));
  }

  @Test
  void manyProbesAtOnceGetOneVerdict() throws Exception {
    probeAColumnWhereDeltaIs(1);
    var probes = new ArrayList<Callable<?>>();
    for (int i = 0; i < 8; i++) {
      var turn = send(link.coordinator().presign(8));
      byte[] m1 = link.cosigner().answer(turn.message());
      probes.add(() -> turn.receive(m1));
    }

    List<Object> outcomes = Race.of(probes);

    assertThat(outcomes).filteredOn(PeerFault.class::isInstance).hasSize(1);
    assertThat(outcomes).filteredOn(OutOfStep.class::isInstance).hasSize(7);
  }

  @Test
  void aBatchThatIsRunningWhenDeltaGoesSendsNothing() throws Exception {
    // The generator is first asked just after check E has passed, and before any pad is made.
    var beforeDrawing = new AtomicReference<Runnable>(() -> {});
    var random =
        new SecureRandom() {
          @Override
          public void nextBytes(byte[] bytes) {
            beforeDrawing.get().run();
            super.nextBytes(bytes);
          }
        };
    var racing =
        new LocalLink(XUE_OT, KEY.context(COORDINATOR, COSIGNER, random), context(COSIGNER));
    var turn = send(racing.coordinator().presign(8));
    byte[] m1 = racing.cosigner().answer(turn.message());
    beforeDrawing.set(racing.coordinator()::close);

    // With Delta at zero, every Y would be x1' in the clear.
    assertOutOfStep(Reason.CLOSED, () -> turn.receive(m1));
  }
}
