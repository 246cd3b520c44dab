package org.splitpen.store.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

class WebhookUrlFuzzTest {
  static Stream<byte[]> files() {
    return Stream.of("# a\nhttps://u:p%40@a.example:1/b?c\n", "http://[::1]/")
        .map(it -> it.getBytes(UTF_8));
  }

  @MethodSource("files")
  @FuzzTest
  void anyFileGivesARequestOrIsABadFile(byte[] content) {
    try {
      var request = WebhookUrl.decode(content, Path.of("f")).request().build();
      assertThat(request.uri().getHost()).isNotEmpty();
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_FILE);
    }
  }
}
