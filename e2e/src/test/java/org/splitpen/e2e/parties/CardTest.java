package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.card.simulator.SimulatedCard;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.protocol.card.Commands;
import org.splitpen.protocol.proof.Transcript;

/** Both servers with a simulated card, which the tests reach without PC/SC. */
class CardTest extends WithPair {
  private static final String PIN = "123456";

  private KeyView key;
  private SimulatedCard simulated;

  @BeforeEach
  void enrol() {
    key = pair.createKey(UUID.randomUUID().toString());
    simulated = new SimulatedCard();
    new CardClient(cosigner.admin).enrol(key, card(), PIN);
  }

  private Card card() {
    return Card.select(simulated::transmit).orElseThrow();
  }

  /** Each answer to SIGN goes through {@code change}. */
  private Card card(UnaryOperator<byte[]> change) {
    return Card.select(command ->
            command[1] == 0x52
                ? change.apply(simulated.transmit(command))
                : simulated.transmit(command))
        .orElseThrow();
  }

  private void provision(int count) {
    pair.provision(key, card(), count);
  }

  private Signed sign(Card card) {
    return new CardClient(coordinator.admin).sign(key, card.unlock(key, PIN), DIGEST, null);
  }

  private void assertSigns() {
    LocalPair.assertVerifies(key, DIGEST, sign(card()));
  }

  private int left() {
    return coordinator.held(key).card().left();
  }

  private List<String> batchKeys() {
    return coordinator.store.hsm().sealingKeys(coordinator.store.labels().cards() + key.id());
  }

  @Test
  void theCardSignsWithoutTheCosignerUntilItsBatchIsSpentAndWarnsBefore(@TempDir Path dir)
      throws IOException {
    assertFails(ProblemType.CARD_REQUIRED, () -> pair.sign(key));
    provision(4);
    cosigner.wire.delivers = _ -> false;
    assertFails(ProblemType.CARD_REQUIRED, () -> pair.sign(key));
    assertSigns();
    assertThat(coordinator.alarms()).isEmpty();
    assertSigns();
    assertThat(coordinator.alarms())
        .singleElement()
        .asString()
        .contains("has at most 2 presignatures left");
    assertThat(coordinator.page("key?name=" + key.name())).contains("With its card");
    assertSigns();
    assertSigns();
    assertFails(ProblemType.CARD_SPENT, () -> sign(card()));
    assertFails(ProblemType.CARD_SPENT, () -> coordinator.admin.health(key.id()));

    cosigner.wire.mend();
    List<String> first = batchKeys();
    provision(9);
    assertSigns();
    assertThat(batchKeys()).hasSize(1).doesNotContainAnyElementsOf(first);
    assertThat(coordinator.signatures(key))
        .filteredOn(it -> card().status().fingerprint().equals(it.card()))
        .hasSize(5);
    assertThat(cosigner.records())
        .filteredOn(it -> it.action().equals(AuditRecord.CARD_SIGNED) && key.id().equals(it.key()))
        .extracting(AuditRecord::i)
        .containsExactly(1, 2, 3, 4);
    assertThat(
            Desk.of(cosigner)
                .run("audit", "find", Files.createFile(dir.resolve("empty")), "--key", key.name())
                .succeeds())
        .contains("signed");
    Verdict verdict = Verdicts.of(pair, dir);
    assertThat(verdict.withOthers()).isGreaterThanOrEqualTo(5);
    assertThat(verdict.findings()).noneMatch(Verdict.Findings::fails);
  }

  @Test
  void aWrongPinOrCardOrThePolicyCostsNoPresignatureAndALostAnswerOne() {
    provision(8);
    assertFails(ProblemType.WRONG_PIN, () -> card().unlock(key, "654321"));
    Card other = Card.select(new SimulatedCard()::transmit).orElseThrow();
    KeyView second = pair.createKey(key.name() + "-2");
    new CardClient(cosigner.admin).enrol(second, other, PIN);
    assertFails(ProblemType.WRONG_CARD, () -> other.unlock(key, PIN));
    assertFails(
        ProblemType.WRONG_CARD,
        () -> new CardClient(coordinator.admin).sign(key, other.unlock(second, PIN), DIGEST, null));
    assertFails(
        ProblemType.WRONG_CARD, () -> new CardClient(cosigner.admin).provision(key, other, 8));
    assertFails(
        ProblemType.WRONG_CARD, () -> new CardClient(cosigner.admin).enrol(second, card(), PIN));
    new PolicyClient(coordinator.admin).set(key.id(), "expires: 2020-01-01");
    assertFails(ProblemType.POLICY_REFUSED, () -> sign(card()));
    new PolicyClient(coordinator.admin).set(key.id(), "{}");
    assertThat(left()).isEqualTo(8);

    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() ->
              sign(
                  card(_ -> {
                    throw new IllegalStateException("pulled out");
                  })))
          .hasMessage("pulled out");
    }
    assertThat(left()).isEqualTo(6);
    provision(8);
    assertThat(cosigner.alarms()).as("the card's word made up for both answers").isEmpty();
    assertThat(new CardClient(cosigner.admin).pinned(key).orElseThrow().signatures()).isEqualTo(2);
  }

  @Test
  void aFalseAnswerCountsAgainstTheClientAndNotTheCosigner() {
    provision(16);
    for (int i = 0; i < Limits.PEER_FAULTS; i++) {
      assertFails(
          ProblemType.PEER_FAULT,
          () ->
              sign(
                  card(answer -> {
                    answer[31] ^= 1;
                    return answer;
                  })));
    }

    assertFails(ProblemType.PEER_REFUSED, () -> sign(card()));
    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isZero();
    assertThat(coordinator.alarms())
        .anyMatch(it -> it.contains("the client admin sent a false answer"));
  }

  @Test
  void aRecordThatIsLeftOutOfTheLogIsFoundAtTheNextProvisioning(@TempDir Path dir)
      throws IOException {
    provision(8);
    IntStream.range(0, 3).forEach(_ -> assertSigns());
    coordinator.sql("delete from card_presignature where key_id = ? and number = 2", key.id());

    assertFails(ProblemType.BAD_AUDIT_LOG, () -> provision(8));
    assertThat(cosigner.alarms())
        .singleElement()
        .asString()
        .contains("has made 3 signatures", "does not match its record");
    assertSigns();
    provision(8);
    assertSigns();
    assertThat(Verdicts.of(pair, dir).findings())
        .filteredOn(it -> it.kind() == Verdict.Kind.CARD_MISMATCH)
        .flatExtracting(Verdict.Findings::earliest)
        .anyMatch(it -> it.text().contains(key.name() + " has made 3 signatures"));
  }

  @Tag("slow")
  @Test
  void aRestoredCoordinatorCannotHaveAPresignatureUsedTwice(@TempDir Path dir) throws Exception {
    provision(8);
    Card before = card();
    Path backup = coordinator.backUpDatabase(dir);
    assertSigns();
    assertSigns();
    coordinator.restoreDatabase(backup);

    // With the status from before, the coordinator gives the first presignature out again.
    assertThat(assertFails(ProblemType.CARD_REFUSED, () -> sign(before)).detail())
        .contains("already used");
    assertSigns();
    assertThat(card().status().ledger().signatures()).isEqualTo(3);
    assertThat(left()).isEqualTo(5);
    assertFails(ProblemType.BAD_AUDIT_LOG, () -> provision(8));
  }

  @Test
  void theCardStopsWhileTheKeyIsDisabledAtTheCosignerWhosePolicyForbidsABatch() {
    provision(8);
    cosigner.admin.setEnabled(key.id(), false);
    pair.haveCoordinatorCall();
    assertFails(ProblemType.KEY_DISABLED, () -> sign(card()));
    cosigner.admin.setEnabled(key.id(), true);
    pair.haveCoordinatorCall();
    assertSigns();

    new PolicyClient(cosigner.admin).set(key.id(), "rate: 1/h");
    assertFails(ProblemType.POLICY_REFUSED, () -> provision(8));
  }

  @Test
  void aClientsFalseWordForALostAnswerIsOnRecord() {
    provision(8);
    for (int i = 0; i < 2; i++) {
      byte[] status = simulated.transmit(Commands.status());
      // The last signature's number, which follows the key's id, the last number and the count.
      ByteBuffer.wrap(status).putInt(68 + 16 + 8, i);
      var request =
          new Cards.Request("00", HexFormat.of().formatHex(status, 0, status.length - 2), null);
      coordinator.admin.call(
          "POST", "/v1/keys/" + key.id() + "/card/signatures", request, Cards.Begun.class);
    }

    assertFails(ProblemType.BAD_AUDIT_LOG, () -> provision(8));
    assertThat(coordinator.records())
        .filteredOn(it -> it.action().equals("card.heard") && key.id().equals(it.key()))
        .extracting(AuditRecord::actor)
        .containsExactly("admin");
  }

  @Test
  void theConsoleDoesNotCountOnACardWhoseApproversAreGone() {
    provision(8);
    Person.at(coordinator, "ana", Role.APPROVER).party().close();
    new PolicyClient(coordinator.admin).set(key.id(), "approvals: {need: 1, from: [ana]}");
    assertThat(coordinator.page("key?name=" + key.name())).contains("With its card");

    coordinator.admin.revoke(WithSuccessor.client(coordinator, "ana").orElseThrow().id());
    assertThat(coordinator.page("key?name=" + key.name()))
        .doesNotContain("With its card")
        .contains("approvers are still enrolled");
  }

  @Test
  void aRefreshEndsTheBatchInTheHsm() {
    provision(8);
    pair.refresh(key);

    assertFails(ProblemType.CARD_SPENT, () -> sign(card()));
    await().until(() -> batchKeys().isEmpty());
    provision(8);
    assertSigns();
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aLostCardIsReportedAtEitherPartyAndReplaced(PartyRole first) {
    provision(8);
    Desk.of(pair.party(first)).run("card", "lost", key.name(), "--yes").succeeds();
    pair.haveCoordinatorCall();
    assertThat(batchKeys()).isEmpty();
    assertThat(
            coordinator.alarms().stream()
                .filter(it -> it.contains("no longer has the card of the key " + key.name())))
        .hasSize(first == PartyRole.COSIGNER ? 1 : 0);
    assertFails(ProblemType.NO_CARD_ENROLLED, () -> sign(card()));

    simulated = new SimulatedCard();
    if (first == PartyRole.COORDINATOR) {
      assertFails(
          ProblemType.WRONG_CARD, () -> new CardClient(cosigner.admin).enrol(key, card(), PIN));
      new CardClient(cosigner.admin).reportLost(key);
    }
    pair.assertSigns(key);
    new CardClient(cosigner.admin).enrol(key, card(), PIN);
    provision(8);
    assertSigns();
  }

  @Test
  void aCosignerWrapsNothingWithoutItsAdministratorsOrderAndEnrolsOnlyASuitableKey()
      throws Exception {
    try (var rogue = new Rogue(cosigner)) {
      Rogue.Decided run = rogue.createKey();
      KeyView theirs = cosigner.admin.keyNamed(run.proposal().keyName()).orElseThrow();
      new CardClient(cosigner.admin)
          .enrol(theirs, Card.select(new SimulatedCard()::transmit).orElseThrow(), PIN);
      UUID link = UUID.randomUUID();
      rogue.presign(run, link, 8);

      assertFails(
          ProblemType.OUT_OF_STEP,
          () ->
              rogue.send(
                  run.proposal(), link, LinkAction.WRAP, new byte[Transcript.NONCE_BYTES + 2]));
    }
    assertFails(
        ProblemType.BAD_REQUEST,
        () -> new CardClient(cosigner.admin).provision(key, card(), Cards.MOST + 1));
    for (String protocol : List.of("dkls", "blind")) {
      KeyView unsuitable = pair.createKey(key.name() + protocol, protocol);
      assertFails(
          ProblemType.WRONG_KEY_TYPE,
          () ->
              new CardClient(cosigner.admin)
                  .enrol(
                      unsuitable, Card.select(new SimulatedCard()::transmit).orElseThrow(), PIN));
    }
  }
}
