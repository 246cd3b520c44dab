package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(SharedPair.class)
class AuditPageTest {
  @Test
  void aFileAndAJarAreFoundAndBothLogsVerify(Pair pair) throws IOException {
    assertThat(new Guide(() -> Jdk.onThePathOf(pair.shell())).follow("docs/audit.md"))
        .containsPattern("coordinator +tools +admin +signed +SHA-256")
        .containsPattern("cosigner +tools +admin +signed +META-INF/\\w+\\.EC")
        .containsPattern("both parties recorded +[1-9]");
  }
}
