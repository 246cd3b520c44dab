package org.splitpen.party.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.policy.PolicyView;

class PolicyFileFuzzTest {
  static Stream<byte[]> seeds() {
    return PolicyFileTest.asPeopleSaveIt().map(it -> it.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void aFileIsRefusedOrReadsBackFromWhatIsShown(byte[] content) {
    PolicyView rules;
    try {
      rules = PolicyFile.read(new String(content, UTF_8), PolicyFileTest.ROSTER);
    } catch (Problem problem) {
      assertThat(problem.type()).isIn(ProblemType.BAD_POLICY, ProblemType.TOO_LARGE);
      return;
    }
    assertThat(PolicyFile.read(String.join("\n", rules.lines()), PolicyFileTest.ROSTER))
        .isEqualTo(rules);
  }
}
