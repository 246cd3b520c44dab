package org.splitpen.store.webhook;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.ProblemType;

class WebhookUrlTest {
  private static final Path FILE = Path.of("webhook.url");
  private static final String URL = "https://chat.example/hooks/Secret?a=b%20c";

  private static HttpRequest request(String text) {
    return WebhookUrl.decode(text.getBytes(UTF_8), FILE).request().build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"@", "@\n", "\uFEFF@\r\n", "\n\t @  \n\n", "# Releases\r@\r# old"})
  void itReadsTheSameAsEditorsSaveIt(String layout) {
    assertThat(request(layout.replace("@", URL)).uri()).isEqualTo(URI.create(URL));
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://localhost:1/a", "HTTP://127.0.0.1", "http://[::1]:1/"})
  void plainHttpMayStayOnThisMachine(String url) {
    assertThat(request(url).uri()).isEqualTo(URI.create(url));
  }

  @ParameterizedTest
  @CsvSource({
    "'# https://a.example/secret', holds no URL",
    "'https://a.example/secret\nhttps://b.example', more than one line",
    "http://a.example/secret, in the clear",
    "http://127.0.0.1.example/secret, in the clear",
    "http://localhost@a.example/secret, in the clear",
    "a.example/secret, https://HOST/PATH",
    "\"https://a.example/secret\", https://HOST/PATH",
    "https://a.example/a secret, https://HOST/PATH",
    "https://a.example:70000/secret, https://HOST/PATH",
    "file:///secret, https://HOST/PATH"
  })
  void aBadOneIsExplainedAndNotRepeated(String text, String reason) {
    var problem = assertFails(ProblemType.BAD_FILE, () -> request(text));
    assertThat(problem.detail()).contains("webhook.url", reason).doesNotContain("secret");
    assertThat(problem).hasNoCause();
  }

  @Test
  void anotherEncodingIsNamed() {
    assertThat(
            assertFails(ProblemType.BAD_FILE, () -> WebhookUrl.decode(URL.getBytes(UTF_16), FILE))
                .detail())
        .contains("not UTF-8");
  }
}
