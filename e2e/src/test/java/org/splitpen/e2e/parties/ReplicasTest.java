package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.BlindCalls.ONE_IN_HEX;
import static org.splitpen.e2e.parties.BlindCalls.answer;
import static org.splitpen.e2e.parties.BlindCalls.open;
import static org.splitpen.e2e.parties.BlindCalls.timeOut;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.blind.BlindRequests;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.api.profile.Profile;
import org.splitpen.card.simulator.SimulatedCard;

/** Two replicas of each party. What is done at one holds at the other. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReplicasTest {
  private LocalPair first;
  private LocalPair second;
  private Path dir;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    dir = folder;
    var coordinator = LocalParty.init(PartyRole.COORDINATOR, dir.resolve("a1"), true);
    var cosigner = LocalParty.init(PartyRole.COSIGNER, dir.resolve("b1"), true);
    second =
        new LocalPair(
            coordinator.replica(dir.resolve("a2")).start(),
            cosigner.replica(dir.resolve("b2")).start());
    first = LocalPair.paired(coordinator.start(), cosigner.start());
  }

  @AfterAll
  void stop() {
    first.close();
    second.close();
  }

  private LocalPair either(int turn) {
    return turn % 2 == 0 ? first : second;
  }

  private KeyView warmKey(String name) {
    KeyView key = first.createKey(name);
    first.assertSigns(key);
    second.assertSigns(key);
    return key;
  }

  private List<PeerView.Replica> cosignersReplicas(LocalPair at) {
    return at.coordinator().admin.peers().getFirst().replicas();
  }

  private void awaitAllReplicas() {
    for (LocalPair pair : List.of(first, second)) {
      await().until(() -> cosignersReplicas(pair).stream().allMatch(it -> it.trouble() == null));
    }
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aRateHoldsAcrossReplicas(PartyRole role) throws Exception {
    KeyView key = first.createKey("rated at the " + role);
    new PolicyClient(second.party(role).admin).set(key.id(), "rate: 5/h");

    assertThat(LocalPair.atOnce(16, turn -> either(turn).sign(key)))
        .filteredOn(Signed.class::isInstance)
        .hasSize(5);
    assertThat(first.cosigner().signatures(key)).hasSize(5);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aStopAtEitherReplicaHoldsAtOnceForWarmPools(PartyRole role) {
    KeyView key = warmKey("stopped at the " + role);
    for (int turn = 0; turn < 2; turn++) {
      either(turn).party(role).admin.setEnabled(key.id(), false);
      assertFails(ProblemType.KEY_DISABLED, () -> first.sign(key));
      assertFails(ProblemType.KEY_DISABLED, () -> second.sign(key));
      either(turn + 1).party(role).admin.setEnabled(key.id(), true);
      first.assertSigns(key);
      second.assertSigns(key);
    }
  }

  @Test
  void aRevocationEndsAnOpenConnectionToAnotherReplica() {
    KeyView key = first.createKey("revoked");
    Profile profile =
        LocalParty.join(second.coordinator().invite("web", Role.SIGNER, null, key.id()));
    assertThat(profile.party().urls())
        .containsExactly(
            second.coordinator().store.config().url(), first.coordinator().store.config().url());
    try (var web = new PartyClient(profile)) {
      web.sign(key.id(), DIGEST, null);
      first
          .coordinator()
          .admin
          .revoke(WithSuccessor.client(first.coordinator(), "web").orElseThrow().id());

      assertFails(ProblemType.NOT_ENROLLED, () -> web.sign(key.id(), DIGEST, null));
    }
  }

  @Test
  void anApprovalIsSpentOnceAmongAllReplicas() throws Exception {
    KeyView key = first.createKey("approved");
    Person ana = Person.at(second.coordinator(), "ana", Role.APPROVER);
    new PolicyClient(first.coordinator().admin).set(key.id(), "approvals: {need: 1, from: [ana]}");
    assertFails(ProblemType.AWAITING_APPROVAL, () -> first.sign(key));
    try (var _ = ana.party()) {
      ana.approve(ana.waiting(key).getFirst());
    }

    assertThat(LocalPair.atOnce(8, turn -> either(turn).sign(key)))
        .filteredOn(Signed.class::isInstance)
        .hasSize(1);
  }

  @Test
  void aBlindRequestAtOneReplicaShutsOutTheOtherAndIsDeadOnceTheOtherHasTheKey() {
    KeyView key = first.createKey("blind", "blind");
    BlindRequests.Opened early = open(first.coordinator(), key);
    assertThat(assertFails(ProblemType.KEY_BUSY, () -> open(second.coordinator(), key)).detail())
        .doesNotContain("cosigner");

    timeOut(first.coordinator(), key);
    timeOut(first.cosigner(), key);
    BlindRequests.Opened late = open(second.coordinator(), key);
    assertFails(
        ProblemType.OUT_OF_STEP, () -> answer(first.coordinator().admin, key, early, ONE_IN_HEX));
    assertThat(answer(second.coordinator().admin, key, late, ONE_IN_HEX).s()).hasSize(64);
  }

  @Test
  void aDishonestCoordinatorCannotOpenABlindRequestAtEachReplicaOfTheCosigner() throws Exception {
    try (var rogue = new Rogue(first.cosigner())) {
      Rogue.Decided key = rogue.createKey(rogue.propose("blind", false));
      rogue.openBlind(key, second.cosigner());

      assertFails(ProblemType.KEY_BUSY, () -> rogue.openBlind(key, first.cosigner()));
    }
  }

  @Test
  void aCardsBatchServesAtEveryReplicaAndItsLossHoldsAtAll() {
    KeyView key = first.createKey("carded");
    var simulated = new SimulatedCard();
    Supplier<Card> card = () -> Card.select(simulated::transmit).orElseThrow();
    new CardClient(first.cosigner().admin).enrol(key, card.get(), "123456");
    IntFunction<Signed> sign =
        turn ->
            new CardClient(either(turn).coordinator().admin)
                .sign(key, card.get().unlock(key, "123456"), DIGEST, null);

    // The second provisioning checks the log that both replicas wrote.
    for (LocalPair pair : List.of(first, second)) {
      pair.provision(key, card.get(), 4);
      IntStream.range(0, 3)
          .forEach(turn -> LocalPair.assertVerifies(key, DIGEST, sign.apply(turn)));
    }
    new CardClient(first.coordinator().admin).reportLost(key);
    assertFails(ProblemType.NO_CARD_ENROLLED, () -> sign.apply(1));
  }

  @Test
  void aRefreshAtOneReplicaDestroysTheShareThatAnotherSealed() {
    KeyView key = warmKey("refreshed");
    for (int turn = 1; turn < 3; turn++) {
      either(turn).refresh(key);
      first.assertSigns(key);
      second.assertSigns(key);
    }

    for (LocalParty party :
        List.of(first.coordinator(), second.coordinator(), first.cosigner(), second.cosigner())) {
      party.store.hsm().relist();
      assertThat(party.sealingKeys(key)).containsExactly("3.1");
    }
  }

  @Test
  void refreshesThatRaceLeaveOneEpochThatSigns() throws Exception {
    KeyView key = warmKey("raced");
    long done =
        LocalPair.atOnce(4, turn -> either(turn).refresh(key)).stream()
            .filter(KeyView.class::isInstance)
            .count();

    assertThat(done).isPositive();
    second.awaitBoth(key, 1 + done, false);
    first.assertSigns(key);
    second.assertSigns(key);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void signingGoesOnWhileEachReplicaIsDown(PartyRole role) {
    KeyView key = warmKey("outlives the " + role);
    Profile profile =
        LocalParty.join(first.coordinator().invite("for " + role, Role.SIGNER, null, key.id()));
    try (var client = new PartyClient(profile)) {
      for (int turn = 0; turn < 2; turn++) {
        client.sign(key.id(), DIGEST, null);
        either(turn).party(role).close();
        try {
          LocalPair.assertVerifies(key, DIGEST, client.sign(key.id(), DIGEST, null));
          either(turn + 1).createKey("made without %s %d".formatted(role, turn));
        } finally {
          either(turn).party(role).start();
        }
        awaitAllReplicas();
      }
    }

    assertThat(Verdicts.of(first, dir).matched()).isPositive();
  }
}
