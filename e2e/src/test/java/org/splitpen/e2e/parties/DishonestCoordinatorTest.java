package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.security.PublicKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.peers.Changes;
import org.splitpen.card.simulator.SimulatedCard;
import org.splitpen.cosigner.coordinators.Messages;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.generation.Abort;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.Relay;
import org.splitpen.protocol.link.CoordinatorLink;
import org.splitpen.protocol.link.Turn;

/** The checks that a cosigner makes beyond the protocol's own. */
class DishonestCoordinatorTest extends WithPair {
  private final UUID link = UUID.randomUUID();
  private Rogue rogue;

  @BeforeEach
  void enrol() {
    rogue = new Rogue(cosigner);
  }

  @AfterEach
  void leave() {
    rogue.close();
  }

  private KeyView held(Rogue.Decided run) {
    return cosigner.admin.keyNamed(run.proposal().keyName()).orElseThrow();
  }

  private void assertRefusesToBegin(ProblemType type, Proposal proposal) {
    assertFails(type, () -> rogue.send(proposal));
  }

  @Test
  void aPresignatureOfferedManyTimesAtOnceSignsOnce() throws Exception {
    var run = rogue.createKey();
    byte[] message = rogue.signingMessage(run, link);
    List<Object> replies =
        LocalPair.atOnce(8, _ -> rogue.send(run.proposal(), link, LinkAction.SIGN, message));
    assertThat(replies).filteredOn(ProblemType.OUT_OF_STEP::equals).hasSize(7);
    assertThat(cosigner.signatures(held(run)))
        .singleElement()
        .extracting(AuditRecord::client)
        .isEqualTo("somebody?else");
  }

  @Test
  void aPresignatureDoesNotOutliveARestartOrARefusal() throws Exception {
    var run = rogue.createKey();
    byte[] refused = rogue.signingMessage(run, link);
    cosigner.admin.setEnabled(held(run).id(), false);
    assertFails(
        ProblemType.KEY_DISABLED, () -> rogue.send(run.proposal(), link, LinkAction.SIGN, refused));
    cosigner.admin.setEnabled(held(run).id(), true);
    assertFails(
        ProblemType.OUT_OF_STEP, () -> rogue.send(run.proposal(), link, LinkAction.SIGN, refused));

    UUID second = UUID.randomUUID();
    byte[] stale = rogue.signingMessage(run, second);
    cosigner.restart();
    assertFails(
        ProblemType.OUT_OF_STEP, () -> rogue.send(run.proposal(), second, LinkAction.SIGN, stale));
    assertThat(cosigner.signatures(held(run))).isEmpty();
  }

  @Test
  void aBadProofIsCountedAgainstTheCoordinator() throws Exception {
    var run = rogue.createKey();
    byte[] message = Wire.lastBitFlipped(rogue.signingMessage(run, link));
    assertFails(
        ProblemType.PEER_FAULT, () -> rogue.send(run.proposal(), link, LinkAction.SIGN, message));
    assertThat(cosigner.faultsOf(rogue.fingerprint())).isOne();
    assertThat(cosigner.alarms()).singleElement().asString().contains("rogue", "knows its nonce");
    assertThat(cosigner.signatures(held(run))).isEmpty();
  }

  @Test
  void aMessageThatBreaksOffIsNoFault() throws Exception {
    var run = rogue.createKey();
    byte[] message = rogue.signingMessage(run, link);
    String path = "/v1/keys/%s/links/%s/sign".formatted(run.proposal().keyId(), link);
    try (var socket =
        cosigner.beginPost(rogue.profile, path, "application/octet-stream", message.length)) {
      socket.getOutputStream().write(message, 0, message.length - 1);
      socket.shutdownOutput();
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .doesNotStartWith("HTTP/1.1 200");
    }
    assertThat(rogue.send(run.proposal(), link, LinkAction.SIGN, message)).isNotEmpty();
    assertThat(cosigner.faultsOf(rogue.fingerprint())).isZero();
  }

  @Test
  void aMessageThatItHoldsBackUntilACardIsEnrolledGetsNoPart() throws Exception {
    var run = rogue.createKey();
    byte[] message = rogue.signingMessage(run, link);
    String path = "/v1/keys/%s/links/%s/sign".formatted(run.proposal().keyId(), link);
    cosigner.wire.reads = false;
    try (var socket =
        cosigner.beginPost(rogue.profile, path, "application/octet-stream", message.length)) {
      socket.getOutputStream().write(message, 0, message.length - 1);
      await().until(DishonestCoordinatorTest::aMessageIsBeingRead);
      KeyView key = cosigner.admin.keyNamed(run.proposal().keyName()).orElseThrow();
      new CardClient(cosigner.admin)
          .enrol(key, Card.select(new SimulatedCard()::transmit).orElseThrow(), "123456");
      socket.getOutputStream().write(message[message.length - 1]);

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .contains("card-required");
      assertThat(cosigner.signatures(key)).isEmpty();
    }
  }

  private static boolean aMessageIsBeingRead() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(it -> it.getClassName().equals(Messages.class.getName()));
  }

  @Test
  void itCannotBeTwoHolders() {
    PublicKey victim = cosigner.store.identity().key();
    KeyId id = rogue.propose().keyId();
    assertRefusesToBegin(
        ProblemType.UNPINNED_HOLDER,
        Rogue.propose(id, rogue.key.publicKey(), victim, ClientKey.generate().publicKey()));
    try (var twin = new Rogue(cosigner)) {
      assertRefusesToBegin(
          ProblemType.UNPINNED_HOLDER,
          Rogue.propose(id, rogue.key.publicKey(), victim, twin.key.publicKey()));
    }
  }

  @Test
  void itCannotSpeakForAnotherCoordinatorOrUseItsKeys() {
    KeyView theirs = pair.createKey("another's");
    PublicKey[] honest = {coordinator.store.identity().key(), cosigner.store.identity().key()};
    assertRefusesToBegin(
        ProblemType.UNPINNED_HOLDER, Rogue.propose(rogue.propose().keyId(), honest));
    Proposal made = Rogue.propose(KeyId.parse(theirs.id()), honest);
    assertFails(ProblemType.UNPINNED_HOLDER, () -> rogue.send(made, RunAction.SHOW, new byte[0]));
    assertFails(
        ProblemType.UNKNOWN_KEY, () -> rogue.send(made, link, LinkAction.OPEN, new byte[64]));
  }

  @Test
  void aKeyIdIsNeverUsedTwiceEvenIfTheDatabaseForgetsIt() throws Exception {
    Proposal begun = rogue.propose();
    rogue.send(begun);
    assertRefusesToBegin(ProblemType.OUT_OF_STEP, begun);

    Proposal sealed = rogue.decide().proposal();
    cosigner.sql("delete from key_run where key_id = ?", sealed.keyId().hex());
    assertRefusesToBegin(ProblemType.OUT_OF_STEP, sealed);
  }

  @Test
  void aRoundIsNeverAnsweredTwice() {
    Proposal proposal = rogue.propose();
    byte[] round = Relay.pack(List.of(rogue.begin(proposal).message(), rogue.send(proposal)));
    rogue.send(proposal, RunAction.ROUND, round);
    assertFails(ProblemType.OUT_OF_STEP, () -> rogue.send(proposal, RunAction.ROUND, round));
    assertThat(cosigner.faultsOf(rogue.fingerprint())).isZero();
  }

  @Test
  void aCommitWithAnAlteredSealedShareNeverReachesTheHsm() throws Exception {
    var run = rogue.decide();
    String sealed = HexFormat.of().formatHex(run.theirs().sealedShare());
    String altered = HexFormat.of().formatHex(Wire.lastBitFlipped(run.theirs().sealedShare()));
    byte[] commit =
        HexFormat.of()
            .parseHex(HexFormat.of().formatHex(run.commit().encode()).replace(sealed, altered));
    cosigner.fuse.blowAfter(0);
    assertFails(
        ProblemType.STORE_UNAVAILABLE, () -> rogue.send(run.proposal(), RunAction.COMMIT, commit));
    assertThat(cosigner.fuse.blownAt())
        .as("its first step, which is to count the fault")
        .isEqualTo("submit");
    cosigner.fuse.replace();
    assertFails(ProblemType.PEER_FAULT, () -> rogue.send(run.proposal(), RunAction.COMMIT, commit));
  }

  @Test
  void anAbortNeedsTheCoordinatorsSignatureForThatRun() throws Exception {
    var run = rogue.decide();
    byte[] ofAnother = Abort.of(rogue.decide().theirs(), rogue.key::sign).encode();
    assertFails(
        ProblemType.OUT_OF_STEP, () -> rogue.send(run.proposal(), RunAction.ABORT, ofAnother));
    byte[] forged = Abort.of(run.theirs(), ClientKey.generate()::sign).encode();
    assertFails(ProblemType.PEER_FAULT, () -> rogue.send(run.proposal(), RunAction.ABORT, forged));
  }

  @Test
  void anAbortDoesNotUndoACommit() throws Exception {
    var run = rogue.createKey();
    byte[] abort = Abort.of(run.theirs(), rogue.key::sign).encode();
    assertFails(ProblemType.OUT_OF_STEP, () -> rogue.send(run.proposal(), RunAction.ABORT, abort));
    assertThat(held(run).enabled()).isTrue();
  }

  @Test
  void aCommitAfterAnAbortArrivesDisabledAndRaisesAnAlarm() throws Exception {
    var run = rogue.decide();
    rogue.send(run.proposal(), RunAction.ABORT, Abort.of(run.theirs(), rogue.key::sign).encode());
    rogue.send(run.proposal(), RunAction.COMMIT, run.commit().encode());
    assertThat(held(run).enabled()).isFalse();
    assertThat(cosigner.alarms()).singleElement().asString().contains("was behind");
  }

  @Test
  void aShareThatDoesNotOpenTellsThePeerNothing() throws Exception {
    var run = rogue.decide();
    String label =
        cosigner.store.hsm().sealingKeys("").stream()
            .filter(it -> it.contains(run.proposal().keyId().hex()))
            .findAny()
            .orElseThrow();
    cosigner.store.hsm().destroy(label);
    Problem missing =
        assertFails(
            ProblemType.HSM_UNAVAILABLE,
            () -> rogue.send(run.proposal(), RunAction.COMMIT, run.commit().encode()));
    cosigner.store.hsm().createSealingKey(label);
    Problem wrong =
        assertFails(
            ProblemType.HSM_UNAVAILABLE,
            () -> rogue.send(run.proposal(), RunAction.COMMIT, run.commit().encode()));
    assertThat(missing.detail()).isEqualTo(wrong.detail());
  }

  @Test
  void anOversizedMessageIsRefusedWithItsLimit() {
    Problem problem =
        assertFails(
            ProblemType.TOO_LARGE,
            () -> rogue.send(rogue.propose(), RunAction.BEGIN, new byte[Relay.MAX_BYTES + 1]));
    assertThat(problem.detail()).contains("at most " + Relay.MAX_BYTES);
  }

  @Tag("slow")
  @Test
  void aBatchThatItAbandonsGivesItsMemoryBack() throws Exception {
    var run = rogue.createKey();
    UUID other = UUID.randomUUID();
    CoordinatorLink second = rogue.open(run, other);
    int half = 512;
    rogue.send(
        run.proposal(),
        link,
        LinkAction.STEP,
        ((Turn.Send<?>) rogue.open(run, link).presign(half)).message());
    Callable<byte[]> another =
        () ->
            rogue.send(
                run.proposal(),
                other,
                LinkAction.STEP,
                ((Turn.Send<?>) second.presign(half)).message());
    assertFails(ProblemType.OVERLOADED, another::call);
    org.awaitility.Awaitility.await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofSeconds(1))
        .ignoreException(Problem.class)
        .until(another, reply -> reply.length > 0);
    cosigner.admin.setEnabled(held(run).id(), false);
  }

  @Test
  void theNameOfARunThatItLeftUndecidedIsFreeOnceItIsRevoked() throws Exception {
    String name = rogue.decide().proposal().keyName();
    assertFails(ProblemType.NAME_TAKEN, () -> pair.createKey(name));
    cosigner.admin.revoke(rogue.fingerprint());
    assertThat(pair.createKey(name).name()).isEqualTo(name);
  }

  @Test
  void itCannotBuryAlarmsUnderResets() {
    try (var connection = rogue.profile.connect()) {
      for (int resets = 0; resets < 4; resets++) {
        connection.json(
            "POST",
            "/v1/changes",
            new Changes("", resets, List.of(), List.of(), null, null, null, null, List.of()),
            Call.within(Duration.ofSeconds(30)));
      }
    }
    assertThat(cosigner.alarms()).singleElement().asString().contains("admin-reset");
  }
}
