package org.splitpen.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

class FormFuzzTest {
  @ValueSource(strings = {"", "id=1&reason=not+now%21", "id=1&id=2", "id", "a=%", "a=%ff&=&b=="})
  @FuzzTest
  void anyBodyIsRefusedOrSurvivesBeingSentAgain(String body) {
    Map<String, String> fields;
    try {
      fields = Form.decode(new String(String.valueOf(body).getBytes(UTF_8), UTF_8));
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_REQUEST);
      return;
    }
    String again =
        fields.entrySet().stream()
            .map(it ->
                URLEncoder.encode(it.getKey(), UTF_8)
                    + "="
                    + URLEncoder.encode(it.getValue(), UTF_8))
            .collect(Collectors.joining("&"));
    assertThat(Form.decode(again)).isEqualTo(fields);
  }
}
