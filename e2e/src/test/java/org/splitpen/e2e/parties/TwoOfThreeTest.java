package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.identity.Words;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.peers.PeerView;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TwoOfThreeTest {
  private static final Duration SOON = Duration.ofSeconds(30);

  private Path dir;
  private LocalTrio trio;
  private LocalParty coordinator;
  private LocalParty east;
  private LocalParty west;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    dir = folder;
    trio = LocalTrio.start(dir);
    coordinator = trio.coordinator();
    east = trio.east();
    west = trio.west();
  }

  @AfterEach
  void mend() {
    for (LocalParty party : trio.all()) {
      party.wire.mend();
      party.sql("update peer set faults = 0, last_fault = null");
    }
    await()
        .atMost(SOON)
        .until(() -> coordinator.admin.peers().stream().allMatch(PeerView::reachable));
  }

  @AfterAll
  void stop() {
    trio.close();
  }

  /** A key that east serves, once an earlier test's trouble is forgotten. */
  private KeyView key(String name) {
    KeyView key = trio.createKey(name, "east", "west");
    awaitServedBy("east", key);
    return key;
  }

  private void awaitServedBy(String cosigner, KeyView key) {
    await()
        .atMost(SOON)
        .ignoreExceptions()
        .until(() -> cosigner.equals(coordinator.admin.health(key.id()).cosigner()));
  }

  private Problem refused(ProblemType type, KeyView key) {
    return assertFails(type, () -> coordinator.admin.sign(key.id(), LocalPair.DIGEST, null));
  }

  private Desk.Ended verify(LocalParty... parties) {
    var command = new ArrayList<Object>(List.of("audit", "verify", "--json"));
    for (LocalParty party : parties) {
      Path file = party.folder.root().resolveSibling(party.store.identity().name() + ".jsonl");
      Desk.of(party).run("audit", "export", "--out", file).succeeds();
      command.add(file);
    }
    return Desk.of(coordinator).run(command.toArray());
  }

  @Test
  void theFirstCosignerNamedServes() {
    assertThat(trio.signs(key("first"))).isEqualTo("east");
    KeyView other = trio.createKey("other-way-round", "west", "east");
    awaitServedBy("west", other);
    assertThat(trio.signs(other)).isEqualTo("west");
  }

  @Test
  void theNextServesWhileTheFirstIsDownAndAnAuditNeedsBothLogs() {
    KeyView key = key("outage");
    trio.signs(key);

    east.close();
    try {
      assertThat(trio.signs(key)).isEqualTo("west");
      assertThat(coordinator.page("")).doesNotContain("Cannot sign");
      assertFails(
          ProblemType.PARTY_UNREACHABLE,
          () -> coordinator.admin.refresh(key.id(), new Refresh(null)));
      assertThat(trio.signs(key)).isEqualTo("west");
    } finally {
      east.start();
    }
    awaitServedBy("east", key);
    assertThat(trio.signs(key)).isEqualTo("east");

    Verdict all = Json.MAPPER.readValue(verify(coordinator, east, west).succeeds(), Verdict.class);
    Verdict two = Json.MAPPER.readValue(verify(coordinator, east).succeeds(), Verdict.class);
    assertThat(all.withOthers()).isZero();
    assertThat(two.withOthers()).isGreaterThanOrEqualTo(2);
    assertThat(two.matched() + two.withOthers()).isGreaterThanOrEqualTo(all.matched());
  }

  @Test
  void aStopAtTheServingCosignerIsNotShoppedAround() {
    KeyView key = key("stopped");
    trio.signs(key);
    east.admin.setEnabled(key.id(), false);

    // Before the link is dropped, and after.
    refused(ProblemType.KEY_DISABLED, key);
    east.restart();
    await()
        .atMost(SOON)
        .untilAsserted(
            () -> assertFails(ProblemType.KEY_DISABLED, () -> coordinator.admin.health(key.id())));
    assertThat(refused(ProblemType.KEY_DISABLED, key).detail()).contains("east");
    assertThat(west.signatures(key)).isEmpty();
  }

  @Test
  void aPolicysRefusalIsNotShoppedAround() throws IOException {
    KeyView key = key("rated");
    Path policy = Files.writeString(dir.resolve("policy.yaml"), "rate: 1 per hour\n");
    Desk.of(east).run("policy", "set", "rated", policy, "--yes").succeeds();

    assertThat(trio.signs(key)).isEqualTo("east");
    for (int i = 0; i < 3; i++) {
      refused(ProblemType.POLICY_REFUSED, key);
    }
    assertThat(west.signatures(key)).isEmpty();
  }

  @Test
  void aCosignerThatRefusesTheCoordinatorIsNotShoppedAround() {
    KeyView key = key("shunned");
    east.wire.answer = new Problem(ProblemType.PEER_REFUSED, "you are refused", "go away");

    refused(ProblemType.PEER_REFUSED, key);
    assertThat(west.signatures(key)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"OVERLOADED", "AWAITING_APPROVAL", "INTERNAL"})
  void noOtherAnswerIsShoppedAround(ProblemType type) {
    KeyView key = key(type.slug());
    east.wire.answer = new Problem(type, "no", "wait");

    refused(type, key);
    assertThat(west.signatures(key)).isEmpty();
  }

  /** As when another cosigner, or the client, has used up the call's time. */
  @Test
  void aLostCallToACosignerThatIsReadyIsNoWayRoundIt() {
    KeyView key = key("lossy");
    east.wire.delivers = step -> !step.equals("sign request");

    refused(ProblemType.PARTY_UNREACHABLE, key);
    assertThat(west.signatures(key)).isEmpty();
  }

  @Test
  void aShareThatDoesNotOpenSendsOnlyItsOwnKeyElsewhere() {
    KeyView broken = key("broken");
    KeyView whole = key("whole");
    east.store.shares().destroyAll(List.of(broken.id()));

    assertThat(coordinator.admin.health(broken.id()).cosigner()).isEqualTo("west");
    assertThat(trio.signs(whole)).isEqualTo("east");
  }

  @ParameterizedTest
  @EnumSource(names = {"SUSPENDED", "STORE_UNAVAILABLE"})
  void aCosignerThatIsSuspendedOrCannotWriteIsPassedOver(ProblemType type) {
    KeyView key = key(type.slug());
    east.wire.answer = new Problem(type, "it cannot", "wait");

    assertThat(trio.signs(key)).isEqualTo("west");
  }

  @Test
  void aSilentCosignerIsPassedOverWithinTheSignature() {
    KeyView key = key("silent");
    trio.signs(key);
    east.wire.silence = new CompletableFuture<>();

    assertThat(trio.signs(key)).isEqualTo("west");
  }

  @Test
  void aKeyThatHasOnlyArrivedIsNoRefusalUntilItIsDisabled() {
    KeyView key = key("arrived");
    east.sql("update signing_key set enabled = false, arrived = true where id = ?", key.id());
    awaitServedBy("west", key);

    east.admin.setEnabled(key.id(), false);
    await().atMost(SOON).untilAsserted(() -> refused(ProblemType.KEY_DISABLED, key));
  }

  @Test
  void aCosignerThatBreaksTheProtocolIsCountedAndPassedOver() {
    KeyView key = key("spoilt");
    east.wire.replies =
        (path, message) -> path.endsWith("/sign") ? Wire.lastBitFlipped(message) : message;

    assertThat(trio.signs(key)).isEqualTo("west");
    assertThat(coordinator.faultsOf(east.fingerprint())).isOne();
    assertThat(coordinator.faultsOf(west.fingerprint())).isZero();
    assertThat(coordinator.gauge("splitpen_peer_faults", "east")).isOne();
  }

  @Test
  void aCosignerThatMissedARefreshIsPassedOverUntilItCatchesUp() {
    KeyView key = key("missed");
    east.wire.delivers = step -> !step.equals("commit request");

    assertThat(coordinator.admin.refresh(key.id(), new Refresh(null)).epoch()).isEqualTo(2);
    assertThat(east.held(key).epoch()).isOne();
    assertThat(trio.signs(key)).isEqualTo("west");

    east.wire.mend();
    await().atMost(SOON).until(() -> east.held(key).epoch() == 2 && trio.signs(key).equals("east"));
  }

  @Test
  void aCoordinatorCannotBeTwoHolders() {
    Desk.of(east).run("holder", "remove", "west").succeeds();
    try {
      Problem problem =
          assertFails(ProblemType.UNPINNED_HOLDER, () -> trio.createKey("sybil", "east", "west"));
      assertThat(problem.next()).contains("holder add");
      assertThat(east.admin.keyNamed("sybil")).isEmpty();
    } finally {
      LocalTrio.pin(east, west);
    }
  }

  @Test
  void aFellowThatBrokeTheProtocolIsRefusedUntilItIsCleared() {
    east.sql("update peer set faults = 8 where name = 'west'");
    assertFails(ProblemType.PEER_REFUSED, () -> trio.createKey("wary", "east", "west"));

    Desk.of(east).run("peer", "clear", "west").succeeds();
    trio.createKey("wary", "east", "west");
  }

  @Test
  void holderAddTakesOnlyAnotherCosignerWhoseWordsAreHeard() {
    Path file = west.folder.identityFile();
    Desk desk = Desk.of(east);
    desk.run("holder", "add", file).fails(2, "must be typed");
    desk.typing(Words.of(east.fingerprint())).run("holder", "add", file).fails(1, "not the words");
    desk.run("holder", "add", east.folder.identityFile(), "--yes").fails(2, "own identity");
    desk.run("holder", "add", coordinator.folder.identityFile(), "--yes")
        .fails(2, "not of a cosigner");
    desk.run("holder", "add", file, "--yes", "--replace", "north")
        .fails(1, "no cosigner named north");
    desk.run("holder", "add", file, "--yes", "--name", "coordinator")
        .fails(1, "another peer named");
    desk.run("holder", "remove", "coordinator").fails(2, "no fellow cosigner");
    Desk.of(coordinator).run("holder", "add", file, "--yes").fails(3, "done at a cosigner");

    desk.typing(Words.of(west.fingerprint())).run("holder", "add", file).succeeds();
    assertThat(east.records())
        .filteredOn(it -> it.action().equals("holder.add") && it.outcome().equals("done"))
        .extracting(AuditRecord::detail)
        .anyMatch(it -> it.endsWith("was skipped"))
        .anyMatch(it -> it.endsWith("were typed"));
  }

  @Test
  void aFellowIsListedAndExportedButIsNoOutage() {
    assertThat(Desk.of(east).run("peer", "list").succeeds())
        .containsPattern("west +cosigner +fellow holder");
    assertThat(east.admin.status().peers())
        .extracting(PeerView::name)
        .containsExactly("coordinator");

    Path file = dir.resolve("east.json");
    Desk.of(east).run("config", "export", "--out", file).succeeds();
    assertThat(Desk.of(west).run("config", "apply", file, "--yes").out()).contains("holder add");
  }

  @Tag("slow")
  @Test
  void eightHoldersMakeAKeyAndTheLastCosignerSignsAlone(@TempDir Path more) throws IOException {
    var hub = LocalTrio.named(PartyRole.COORDINATOR, "hub", more).start();
    var cosigners = new ArrayList<LocalParty>();
    try (hub) {
      var create = new ArrayList<Object>(List.of("key", "create", "wide"));
      for (int i = 2; i <= 8; i++) {
        var cosigner = LocalTrio.named(PartyRole.COSIGNER, "c" + i, more).start();
        cosigners.add(cosigner);
        hub.admin.pair(new Pairing(cosigner.invite("hub", Role.COORDINATOR, null), null, null));
        create.addAll(List.of("--cosigner", "c" + i));
      }
      cosigners.forEach(at ->
          cosigners.stream().filter(it -> !it.equals(at)).forEach(it -> LocalTrio.pin(at, it)));
      Desk.of(hub).run(create.toArray()).succeeds();
      Desk.of(hub).run("key", "refresh", "wide", "--yes").succeeds();
      KeyView key = hub.admin.keyNamed("wide").orElseThrow();
      create.addAll(List.of("--cosigner", "c9"));
      create.set(2, "wider");
      Desk.of(hub).run(create.toArray()).fails(2, "at most 8 holders");

      cosigners.subList(0, 6).forEach(LocalParty::close);
      new LocalPair(hub, cosigners.getLast()).assertSigns(key);
      assertThat(cosigners.getLast().signatures(key)).hasSize(1);
    } finally {
      cosigners.forEach(LocalParty::close);
    }
  }
}
