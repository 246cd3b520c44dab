package org.splitpen.protocol.rounds;

import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.OutOfStep.Reason.OUT_OF_ORDER;

import org.junit.jupiter.api.Test;

class CountersTest {
  @Test
  void aForgottenBatchCounterStillCountsAsSeen() throws Exception {
    var counters = new Counters();
    for (long counter = 2 * Counters.REMEMBERED; counter > Counters.REMEMBERED; counter--) {
      counters.claim(counter);
    }
    counters.claim(1000);

    for (long seen : new long[] {-1, 0, Counters.REMEMBERED + 1, 2 * Counters.REMEMBERED, 1000}) {
      assertOutOfStep(OUT_OF_ORDER, () -> counters.claim(seen));
    }
  }
}
