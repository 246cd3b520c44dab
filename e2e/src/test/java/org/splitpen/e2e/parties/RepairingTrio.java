package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Disk;

/** Three holders, and the steps by which two of them repair the third. */
abstract class RepairingTrio {
  @TempDir Path dir;
  LocalTrio trio;
  LocalParty fresh;
  Path kit;

  @BeforeEach
  void start() throws IOException {
    trio = LocalTrio.start(dir);
    kit = dir.resolve("kit");
  }

  @AfterEach
  void stop() {
    try (var _ = fresh) {
      trio.close();
    }
  }

  Desk desk() {
    return Desk.of(trio.west());
  }

  Path plan(String name, String lost, String by, String scheme) {
    Path folder = dir.resolve(name);
    desk()
        .run(
            "ceremony",
            "plan",
            "repair",
            folder,
            "--kit",
            kit,
            "--holder",
            lost,
            "--to",
            fresh.folder.identityFile(),
            "--by",
            by,
            "--commitment",
            scheme)
        .succeeds();
    return folder;
  }

  /** With the party stopped, since SoftHSM gives one process one login. */
  Desk.Ended next(Path folder, LocalParty party) {
    String words = CeremonyFolder.open(folder, Disk.DURABLE).plan().words();
    party.close();
    return desk().run("ceremony", "next", folder, "--dir", party.folder.root(), "--words", words);
  }

  void hold(Path folder, LocalParty... everyone) {
    for (int round = 0; round < 4; round++) {
      for (LocalParty party : everyone) {
        next(folder, party).succeeds();
      }
    }
    assertThat(desk().run("ceremony", "verify", folder).succeeds())
        .contains("finished, and verified");
    for (LocalParty party : everyone) {
      assertThat(party.folder.root().resolve("ceremonies"))
          .isDirectoryNotContaining("glob:**.sealed");
      party.start();
    }
  }

  void loseEast() throws IOException {
    Desk.of(trio.coordinator()).run("kit", "export", "--out", kit).succeeds();
    trio.east().close();
    fresh = LocalTrio.named(PartyRole.COSIGNER, "north", dir).start();
  }

  void pinAtCoordinator() {
    trio.coordinator()
        .admin
        .pair(new Pairing(fresh.invite("coordinator", Role.COORDINATOR, null), "east", true));
  }

  void pinAtWest() {
    desk()
        .run("holder", "add", fresh.folder.identityFile(), "--replace", "east", "--yes")
        .succeeds();
  }

  static void awaitEpoch(int epoch, KeyView key, LocalParty... parties) {
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> List.of(parties).stream().allMatch(it -> it.held(key).epoch() == epoch));
  }
}
