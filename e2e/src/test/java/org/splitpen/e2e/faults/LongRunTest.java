package org.splitpen.e2e.faults;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each run draws a new seed, unless it is given one. */
@Tag("slow")
class LongRunTest {
  @Test
  void replicasKeepEveryPromise() throws IOException {
    assertEveryPromiseIsKept(Plan.of(Plan.anySeed(), "2+2", 200, 100_000));
  }

  @Test
  void partiesOnSqliteKeepEveryPromise() throws IOException {
    assertEveryPromiseIsKept(Plan.of(Plan.anySeed(), "1+1", 24, 3_000));
  }

  private static void assertEveryPromiseIsKept(Plan plan) throws IOException {
    try (var harness = new Harness(plan)) {
      harness.require(harness::setUp);
      harness.require(harness::endure);
      harness.require(harness::inspect);
      harness.require(harness::recover);
    }
  }
}
