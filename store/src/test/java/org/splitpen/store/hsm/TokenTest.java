package org.splitpen.store.hsm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;
import org.splitpen.store.TestFolder;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.sealing.Run;

class TokenTest {
  @TempDir Path dir;

  @Test
  void anHsmThatGoesIsMissedAndUsedAgainOnceItIsBack() throws IOException {
    PartyFolder folder = TestFolder.init(dir.resolve("party"));
    try (Store store = TestFolder.open(folder)) {
      Path hsm = folder.root().resolve("hsm");
      Files.move(hsm, dir.resolve("away"));
      assertFails(ProblemType.HSM_UNAVAILABLE, store.identityKey()::probe);
      assertThat(assertFails(ProblemType.HSM_UNAVAILABLE, store.identityKey()::probe).detail())
          .contains("the HSM is gone");
      Files.move(dir.resolve("away"), hsm);
      assertThat(store.identityKey().sign(new byte[1])).isNotEmpty();
    }
  }

  @Test
  void aTokenWhoseLoginWasKilledStillOpens() throws IOException {
    PartyFolder folder = TestFolder.init(dir);
    try (var tokens = Files.list(dir.resolve("hsm/tokens"))) {
      Files.write(tokens.toList().getFirst().resolve(SoftHsm.TOKEN_FILE), new byte[0]);
    }
    try (Store store = TestFolder.open(folder)) {
      assertThat(store.identityKey().sign(new byte[1])).isNotEmpty();
    }
  }

  @Test
  void aWrongPinIsNamedAndNotQuoted() {
    PartyFolder folder = TestFolder.init(dir);
    SafeFiles.writePrivate(dir.resolve("hsm.pin"), "mistaken\n".getBytes(UTF_8));
    assertThat(assertFails(ProblemType.WRONG_HSM_PIN, () -> TestFolder.open(folder)).detail())
        .doesNotContain("mistaken");
  }

  @Test
  void anotherPartysHsmIsRefused() throws IOException {
    PartyFolder folder = TestFolder.init(dir.resolve("ours"));
    PartyFolder other = TestFolder.init(dir.resolve("theirs"));
    for (String name : List.of("hsm", "hsm.pin")) {
      Files.move(folder.root().resolve(name), dir.resolve(name));
      Files.move(other.root().resolve(name), folder.root().resolve(name));
    }
    assertThat(assertFails(ProblemType.HSM_UNAVAILABLE, () -> TestFolder.open(folder)).next())
        .contains("made with");
  }

  @Test
  void anotherToolFindsEveryKeyNeverExtractable() throws Exception {
    PartyFolder folder = TestFolder.init(dir);
    try (Store store = TestFolder.open(folder)) {
      store.shares().seal(new Run("key", 1, 1), new byte[32]);
    }
    var tool =
        new ProcessBuilder(
            "pkcs11-tool",
            "--module",
            SoftHsm.systemModule().toString(),
            "--login",
            "--pin",
            "env:PIN",
            "--list-objects");
    tool.environment().put("SOFTHSM2_CONF", dir.resolve("hsm/softhsm2.conf").toString());
    tool.environment().put("PIN", SafeFiles.readPin(dir.resolve("hsm.pin")));
    String listing =
        new String(tool.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
    assertThat(listing.split("(?m)^(?=\\w+ Key Object)"))
        .filteredOn(object -> object.startsWith("Private") || object.startsWith("Secret"))
        .hasSize(4)
        .allMatch(object -> object.contains("always sensitive, never extractable"));
  }
}
