package org.splitpen.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;

class ConfigTest {
  static final Config PLAIN =
      new Config(
          1,
          PartyRole.COSIGNER,
          "https://a:1",
          "[::1]:1",
          null,
          "pkcs11:token=t",
          "a \"pin\" # file",
          "hsm",
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null);
  private static final String TEXT = new String(ConfigText.of(PLAIN), UTF_8);

  private static Config read(String text) {
    return Config.decode(text.getBytes(UTF_8), Path.of("splitpen.yaml"));
  }

  @Test
  void itReadsTheSameAsEditorsSaveIt() {
    assertThat(
            List.of(
                TEXT, "\uFEFF" + TEXT, TEXT.replace("\n", "  \r\n\r\n"), "---\n" + TEXT.strip()))
        .allSatisfy(text -> assertThat(read(text)).isEqualTo(PLAIN));
  }

  @ParameterizedTest
  @CsvSource({
    "pool-memory-mb: 64, \"pool-memory-mb\" is unknown",
    "pool-memory-mib: lots, pool-memory-mib",
    "pool-memory-mib: 1, at least 32",
    "webhook-url-file: https://a/secret, does not name a file",
    "database: postgres://a/b, jdbc:postgresql://HOST",
    "database: jdbc:postgresql://me:secret@a/b, jdbc:postgresql://HOST",
    "database: jdbc:postgresql://a/b?user=c&Password=secret, holds a password",
    "database-password-file: a, no database",
    "monitor-listen: 9443, monitor-listen is not ADDRESS:PORT",
    "log-format: yaml, text or json",
    "requests-at-once: 1, 2 to 4096",
    "version: 1, repeats a setting"
  })
  void aBadSettingIsNamed(String line, String reason) {
    assertThat(assertFails(ProblemType.BAD_FILE, () -> read(TEXT + line)).detail())
        .contains(reason)
        .doesNotContain("secret");
  }

  @Test
  void theManualHasEverySetting() {
    for (var setting : Config.class.getRecordComponents()) {
      String name = setting.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
      assertThat(Path.of("../docs/configuration.md"))
          .content(UTF_8)
          .containsPattern("(?m)^\\| [^|]*`" + name + "`");
    }
  }

  @Test
  void aLaterVersionIsRefusedAsSuch() {
    assertThat(
            assertFails(ProblemType.BAD_FILE, () -> read(TEXT.replace("version: 1", "version: 2")))
                .detail())
        .contains("version is 2");
  }
}
