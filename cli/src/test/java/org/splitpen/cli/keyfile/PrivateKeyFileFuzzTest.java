package org.splitpen.cli.keyfile;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.protocol.curve.SecretScalar;

class PrivateKeyFileFuzzTest {
  private static Tools tools;

  @BeforeAll
  static void makeAKey(@TempDir Path folder) {
    tools = new Tools(folder);
    tools.run("openssl ecparam -genkey -name prime256v1 -out key");
  }

  static Stream<byte[]> seeds() {
    return Stream.of(
            "cat key",
            "openssl ec -in key -outform DER",
            "openssl ec -in key -outform DER -param_enc explicit",
            "openssl ec -in key -aes128 -passout pass:1234",
            "openssl pkcs8 -topk8 -in key -outform DER -nocrypt",
            "openssl pkcs8 -topk8 -in key -outform DER -iter 1 -passout pass:1234",
            "openssl pkcs8 -topk8 -in key -outform DER -scrypt_N 2 -scrypt -passout pass:1234",
            "openssl pkcs8 -topk8 -in key -outform DER -v1 PBE-SHA1-3DES -passout pass:1234",
            "rm -f ssh; ssh-keygen -q -t ecdsa -N '' -f ssh; cat ssh")
        .map(tools::run);
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "30s")
  void anyFileIsAKeyOrAShortRefusal(byte[] file) {
    try (SecretScalar x = PrivateKeyFile.parse(file, "it", () -> List.of("1234"))) {
      assertThat(x.isZero()).isFalse();
    } catch (Problem problem) {
      assertThat(problem.type()).isIn(ProblemType.BAD_KEY_FILE, ProblemType.WRONG_PASSPHRASE);
      assertThat(problem.detail())
          .as("no line of the file")
          .doesNotContainPattern("[A-Za-z][\\w+/]{48}");
    }
  }
}
