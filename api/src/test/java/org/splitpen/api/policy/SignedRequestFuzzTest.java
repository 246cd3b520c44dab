package org.splitpen.api.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

class SignedRequestFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(SignedRequestTest.FROZEN.encode().getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void aRequestHasOneSpellingAndNoEditIsBelieved(byte[] content) {
    String text = new String(content, UTF_8);
    try {
      SignedRequest request = SignedRequest.parse(text);
      assertThat(request.encode()).isEqualTo(text);
      if (request.isBy(SignedRequestTest.CLIENT, SignedRequestTest.SUBJECT)) {
        assertThat(request)
            .usingRecursiveComparison()
            .ignoringFields("signature")
            .isEqualTo(SignedRequestTest.FROZEN);
      }
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_REQUEST);
    }
  }
}
