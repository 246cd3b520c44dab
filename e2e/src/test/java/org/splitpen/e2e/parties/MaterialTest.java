package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.protocols.Need;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.Stock;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.store.sealing.Run;
import org.splitpen.store.sealing.SealedShares;

/** Where a key's Paillier material comes from, and what happens when it is lost. */
class MaterialTest extends WithPair {
  private static final int PRIMES = 4;

  private Need need(String key, int epoch, String occasion) {
    return new Need(Offerings.type("xue-paillier"), Curve.P256, new Run(key, epoch, 1), occasion);
  }

  /** Waits for the parts, takes them, and returns how many sets were made meanwhile. */
  private int setsMadeFor(String coordinatorId, Need need) {
    Stock stock = cosigner.bean(Stock.class);
    int before = cosigner.partsMade.get();
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofMillis(5))
        .until(() -> stock.ask(coordinatorId, need).isReady());
    assertThat(stock.take(coordinatorId, need, new Secrets())).hasSize(PRIMES);
    return (cosigner.partsMade.get() - before) / PRIMES;
  }

  @Test
  void oneSetServesAPairsKeysButARefreshGetsOnlyAYoungerOne() {
    assertThat(setsMadeFor("north", need("a", 1, ""))).isOne();
    assertThat(setsMadeFor("north", need("b", 1, ""))).as("another new key").isZero();
    assertThat(setsMadeFor("south", need("c", 1, ""))).as("another coordinator").isOne();
    assertThat(setsMadeFor("north", need("d", 2, "monday"))).as("a refresh").isOne();
    assertThat(setsMadeFor("north", need("b", 2, "monday"))).as("a key refreshed with it").isZero();
    assertThat(setsMadeFor("north", need("b", 3, "monday"))).as("that key again").isOne();
    assertThat(setsMadeFor("north", need("e", 2, "")))
        .as("a refresh that names no occasion")
        .isOne();
    assertFails(
        ProblemType.OUT_OF_STEP,
        () -> cosigner.bean(Stock.class).take("north", need("f", 2, "tuesday"), new Secrets()));
  }

  @Tag("slow")
  @Test
  void theCommandShowsProgressAndKeysRefreshedTogetherShareOneSet(@TempDir Path dir)
      throws Exception {
    try (var own = LocalPair.start(dir)) {
      Desk desk = Desk.of(own.coordinator());
      assertThat(desk.run("key", "create", "a", "--protocol", "xue-paillier").err())
          .contains("Making primes for xue-paillier: 0 of 2 at coordinator, 0 of 4 at cosigner.");
      new OpensslCa(dir).run("openssl ecparam -genkey -name prime256v1 -out old.key");
      desk.run(
              "key",
              "import",
              "b",
              dir.resolve("old.key"),
              "--protocol",
              "xue-paillier",
              "--cosigner-identity",
              own.cosigner().folder.identityFile())
          .succeeds();
      assertThat(own.cosigner().partsMade).hasValue(PRIMES);
      own.createKey("c", "lindell17");

      desk.run("key", "refresh", "--all", "--protocol", "xue-ot", "--yes").succeeds();
      assertThat(own.cosigner().partsMade).hasValue(2 * PRIMES + 2);
      assertThat(own.coordinator().admin.keys())
          .allSatisfy(own::assertSigns)
          .extracting(KeyView::protocol)
          .containsExactly("xue-paillier", "xue-paillier", "xue-ot");
      assertThat(own.coordinator().records())
          .as("waiting is no failure")
          .noneMatch(it -> it.outcome().equals("failed"));
    }
  }

  @Tag("slow")
  @Test
  void aProofThatFailsStopsTheRunAndIsItsAuthorsFault() {
    cosigner.wire.replies =
        (path, reply) -> path.endsWith("/material") ? Wire.lastBitFlipped(reply) : reply;

    assertThat(
            assertFails(ProblemType.PEER_FAULT, () -> pair.createKey("forged", "xue-paillier"))
                .detail())
        .contains("fac: product");
    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isOne();
    assertThat(cosigner.admin.keyNamed("forged")).isEmpty();
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "COORDINATOR, xue-paillier",
    "COSIGNER, xue-paillier",
    "COORDINATOR, lindell17",
    "COSIGNER, lindell17"
  })
  void materialThatARestoredDatabaseLacksIsMadeAgainUnasked(
      PartyRole role, String protocol, @TempDir Path dir) throws Exception {
    KeyView key = pair.createKey(role + " " + protocol, protocol);
    Path backup = pair.party(role).backUpDatabase(dir);
    await().ignoreException(Problem.class).until(() -> pair.sign(key) != null);
    pair.refresh(key);
    pair.party(role).restoreDatabase(backup);

    pair.awaitBoth(key, 2, false);
    await("with no signature to show the lack")
        .atMost(Duration.ofSeconds(60))
        .until(() ->
            coordinator.records().stream()
                .anyMatch(it -> it.action().equals("key.material") && key.id().equals(it.key())));
    pair.assertSigns(key);
    assertThat(coordinator.held(key))
        .extracting(KeyView::epoch, KeyView::protocol)
        .containsExactly(2L, protocol);
  }

  @Test
  void oneCoordinatorsOccasionsDoNotPushAnothersOut() {
    assertThat(setsMadeFor("east", need("a", 2, "monday"))).isOne();
    IntStream.range(0, 300)
        .forEach(i -> cosigner.bean(Stock.class).ask("west", need("b", 2, "day" + i)));

    assertThat(cosigner.bean(Stock.class).ask("east", need("c", 2, "monday")).isReady()).isTrue();
  }

  /** Each new run would leave a key in the coordinator's HSM. */
  @Test
  void aCosignerCannotHaveARunRepeatedByCallingItsMaterialPending() {
    cosigner.wire.requests =
        (path, message) -> {
          cosigner.wire.answer = path.endsWith("/round") ? SealedMaterial.lacking("not yet") : null;
          return message;
        };

    assertFails(ProblemType.INTERNAL, () -> pair.createKey("polled"));
  }

  @Test
  void slowSendersOfMaterialCannotUseUpTheCosignersMemory() throws Exception {
    String path = "/v1/keys/%s/runs/1/1/material".formatted("0".repeat(32));
    var held = new ArrayList<Socket>();
    try (var rogue = new Rogue(cosigner);
        var connection = rogue.profile.connect()) {
      cosigner.wire.reads = false;
      for (int i = 0; i < 32; i++) {
        held.add(cosigner.beginPost(rogue.profile, path, "application/octet-stream", 1 << 20));
      }
      await()
          .untilAsserted(() ->
              assertFails(
                  ProblemType.OVERLOADED,
                  () ->
                      connection.binary(path, new byte[1], 0, Call.within(Duration.ofSeconds(5)))));
    } finally {
      for (Socket socket : held) {
        socket.close();
      }
    }
  }

  @Test
  void materialOpensOnlyAsMaterialOfItsOwnRunAndPeer() {
    KeyView key = pair.createKey("sealed");
    var run = new Run(key.id(), 1, 1);
    SealedShares shares = coordinator.store.shares();
    byte[] sealed = shares.sealMaterial(run, "south", LocalPair.DIGEST);

    assertThat(shares.<byte[]>unsealMaterial(run, "south", sealed, byte[]::clone))
        .isEqualTo(LocalPair.DIGEST);
    assertFails(
        ProblemType.HSM_UNAVAILABLE,
        () -> shares.unsealMaterial(run, "east", sealed, byte[]::clone));
    assertFails(ProblemType.HSM_UNAVAILABLE, () -> shares.unseal(run, sealed, byte[]::clone));
    pair.refresh(key);
    assertFails(
        ProblemType.HSM_UNAVAILABLE,
        () -> shares.unsealMaterial(run, "south", sealed, byte[]::clone));
  }
}
