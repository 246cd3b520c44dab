package org.splitpen.store.folder;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.hsm.HsmAddress;

class ConfigFuzzTest {
  static Stream<byte[]> files() {
    return Stream.of(ConfigText.of(ConfigTest.PLAIN));
  }

  static Stream<String> uris() {
    return Stream.of("pkcs11:token=a%20b;serial=1?module-path=/m.so");
  }

  @MethodSource("files")
  @FuzzTest
  void anyFileIsSettingsOrABadFile(byte[] content) {
    try {
      assertThat(Config.decode(content, Path.of("f")).listenAddress().getPort()).isPositive();
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_FILE);
    }
  }

  @MethodSource("uris")
  @FuzzTest
  void anyUriNamesATokenOrIsRefused(
      @com.code_intelligence.jazzer.mutation.annotation.NotNull String uri) {
    try {
      HsmAddress address = HsmAddress.parse(uri);
      assertThat(address.token() != null || address.serial() != null).isTrue();
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_REQUEST);
    }
  }
}
