package org.splitpen.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Instant;

class TimesFuzzTest {
  @FuzzTest(maxDuration = "30s")
  void anyTextIsATimeOrAProblem(FuzzedDataProvider data) {
    boolean asLength = data.consumeBoolean();
    String typed = data.consumeRemainingAsString();
    try {
      if (asLength) {
        assertThat(Times.length(typed)).isPositive();
      } else {
        assertThat(Times.end(typed)).isBefore(Instant.parse("+10000-01-02T00:00:00Z"));
      }
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_REQUEST);
    }
  }
}
