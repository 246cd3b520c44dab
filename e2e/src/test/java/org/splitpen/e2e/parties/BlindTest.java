package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.BlindCalls.ONE_IN_HEX;
import static org.splitpen.e2e.parties.BlindCalls.answer;
import static org.splitpen.e2e.parties.BlindCalls.open;
import static org.splitpen.e2e.parties.BlindCalls.timeOut;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.Question;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.blind.BlindRequests;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;

/** Blind signatures through the command and both servers. */
class BlindTest extends WithPair {

  private Path dir;

  @BeforeEach
  void newFolder(@TempDir Path folder) {
    dir = folder;
  }

  private Desk.Ended request(LocalPair at, KeyView key) throws IOException {
    return request(Desk.of(at.coordinator()), key);
  }

  private Desk.Ended request(Desk desk, KeyView key) throws IOException {
    Files.writeString(dir.resolve("vote"), "yes");
    return desk.run(
        "blind", "request", key.name(), dir.resolve("vote"), "--out", dir.resolve("sig"));
  }

  private Desk.Ended verify() {
    return Desk.of(dir.resolve("no.profile"))
        .run("blind", "verify", dir.resolve("key.pub"), dir.resolve("vote"), dir.resolve("sig"));
  }

  private void assertSigns(LocalPair at, KeyView key) throws IOException {
    request(at, key).succeeds();
    Files.writeString(dir.resolve("key.pub"), KeyForms.publicPem(key));
    assertThat(verify().succeeds()).isEqualTo("Verified OK\n");
  }

  @Test
  void aSignatureVerifiesForItsFileAloneAndTheLogsHaveOnlyWhatWasBlinded() throws Exception {
    KeyView key = pair.createKey("ballots", "blind");
    assertSigns(pair, key);
    pair.refresh(key);
    assertSigns(pair, key);

    AuditRecord theirs = cosigner.signatures(key).getLast();
    assertThat(theirs.client()).isEqualTo("admin");
    assertThat(theirs.digest())
        .isEqualTo(coordinator.signatures(key).getLast().digest())
        .isNotEqualTo(cosigner.signatures(key).getFirst().digest());
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(dir.resolve("sig"))))
        .doesNotContain(theirs.r());
    assertThat(Verdicts.of(pair, dir).matched()).isGreaterThanOrEqualTo(2);

    Files.writeString(
        dir.resolve("key.pub"),
        "\uFEFFThe ballots' key\r\n\r\n"
            + KeyForms.publicPem(key).indent(2).replace("\n", " \r\n"));
    verify().succeeds();
    Files.writeString(dir.resolve("vote"), "no");
    verify().fails(1, "is not of this file under this key");
    Files.writeString(dir.resolve("sig"), "text");
    verify().fails(1, "is no blind signature");
    Files.writeString(dir.resolve("key.pub"), "text");
    verify().fails(1, "is no PEM public key");
  }

  @Test
  void aBlindKeyMakesNoEcdsaAndNoOtherKeySignsBlindly() throws Exception {
    KeyView blind = pair.createKey("only blind", "blind");
    KeyView ecdsa = pair.createKey("only ecdsa");
    Desk desk = Desk.of(coordinator);

    assertFails(ProblemType.WRONG_KEY_TYPE, () -> pair.sign(blind));
    assertThat(coordinator.module(dir, "--list-objects"))
        .contains(ecdsa.name())
        .doesNotContain(blind.name());
    desk.run("key", "uri", blind.name()).fails(1, "signs only blindly");
    request(pair, ecdsa).fails(1, "is no blind key");
    desk.run("key", "refresh", blind.name(), "--protocol", "xue-ot", "--yes")
        .fails(2, "cannot move");
    desk.run("key", "refresh", ecdsa.name(), "--protocol", "blind", "--yes")
        .fails(2, "cannot move");
    desk.run("key", "create", "k", "--protocol", "blind", "--curve", "P-521")
        .fails(2, "P-256 or secp256k1");
    new OpensslCa(dir).run("openssl ecparam -genkey -name prime256v1 -out old.key");
    desk.run(
            "key",
            "import",
            "k",
            dir.resolve("old.key"),
            "--protocol",
            "blind",
            "--cosigner-identity",
            cosigner.folder.identityFile())
        .fails(2, "cannot be imported");
  }

  @Test
  void theCosignerHoldsToAKeysTypeAndToOneRequestWhateverItsCoordinatorSends() throws Exception {
    try (var rogue = new Rogue(cosigner);
        var connection = rogue.profile.connect()) {
      String ecdsa = "/v1/keys/" + rogue.createKey().proposal().keyId();
      Rogue.Decided blind = rogue.createKey(rogue.propose("blind", false));
      Call call = Call.within(Duration.ofSeconds(30));

      assertFails(
          ProblemType.WRONG_KEY_TYPE,
          () -> connection.binary(ecdsa + "/blind-requests", new byte[65], 256, call));
      assertFails(
          ProblemType.WRONG_KEY_TYPE,
          () -> rogue.send(blind.proposal(), UUID.randomUUID(), LinkAction.OPEN, new byte[1]));

      var question = new Question("00", "anyone", null);
      assertFails(
          ProblemType.WRONG_KEY_TYPE,
          () ->
              connection.json(
                  "POST",
                  "/v1/keys/" + blind.proposal().keyId() + "/questions",
                  question,
                  Question.Answer.class,
                  call));

      rogue.openBlind(blind, cosigner);
      assertFails(ProblemType.KEY_BUSY, () -> rogue.openBlind(blind, cosigner));
    }
  }

  @Test
  void theCosignerNeitherImportsABlindKeyNorLetsARefreshChangeAKeysType() throws Exception {
    try (var rogue = new Rogue(cosigner)) {
      for (var change : List.of(List.of("blind", "xue-ot"), List.of("xue-ot", "blind"))) {
        SharedKey key = rogue.createKey(rogue.propose(change.getFirst(), false)).commit().key();

        assertFails(
            ProblemType.OUT_OF_STEP,
            () -> rogue.send(Proposal.toRefresh(key, 1, List.of(), change.getLast())));
        assertThat(rogue.send(Proposal.toRefresh(key, 2, List.of()))).isNotEmpty();
      }

      assertThat(
              assertFails(ProblemType.BAD_REQUEST, () -> rogue.send(rogue.propose("blind", true)))
                  .detail())
          .contains("cannot be imported");
    }
  }

  @Test
  void aClientWithoutItsPinOpensNoRequestAndHoldsNoLease() {
    KeyView key = pair.createKey("behind a PIN", "blind");
    try (var voter =
        new PartyClient(
            LocalParty.join(coordinator.invite("pinned", Role.SIGNER, "1234", key.id())))) {
      assertFails(ProblemType.PIN_REQUIRED, () -> open(voter, key, null));
      assertFails(ProblemType.WRONG_PIN, () -> open(voter, key, "4321"));

      assertThat(answer(voter, key, open(voter, key, "1234"), ONE_IN_HEX).s()).hasSize(64);
    }
  }

  @Test
  void aKeyHasOneOpenRequestWhichOnlyItsClientCanFinishAndOnlyOnce() {
    KeyView key = pair.createKey("one at a time", "blind");
    BlindRequests.Opened opened = open(coordinator, key);

    assertFails(ProblemType.KEY_BUSY, () -> open(coordinator, key));
    try (var other =
        new PartyClient(
            LocalParty.join(coordinator.invite("other", Role.SIGNER, null, key.id())))) {
      assertFails(ProblemType.OUT_OF_STEP, () -> answer(other, key, opened, ONE_IN_HEX));
    }
    assertFails(
        ProblemType.BAD_REQUEST, () -> answer(coordinator.admin, key, opened, "0".repeat(64)));
    answer(coordinator.admin, key, opened, ONE_IN_HEX);
    assertFails(ProblemType.OUT_OF_STEP, () -> answer(coordinator.admin, key, opened, ONE_IN_HEX));
    assertThat(open(coordinator, key).id()).isNotEqualTo(opened.id());
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aRequestWhoseLeaseHasEndedAtEitherPartyIsNotAnswered(PartyRole role) {
    KeyView key = pair.createKey("late at the " + role, "blind");
    BlindRequests.Opened opened = open(coordinator, key);
    timeOut(pair.party(role), key);

    assertFails(ProblemType.OUT_OF_STEP, () -> answer(coordinator.admin, key, opened, ONE_IN_HEX));
    assertThat(cosigner.signatures(key)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void anOpenRequestIsOnRecordAndIsNotAnsweredOnceTheKeyIsDisabled(PartyRole role) {
    KeyView key = pair.createKey("disabled at the " + role, "blind");
    BlindRequests.Opened opened = open(coordinator, key);
    pair.party(role).admin.setEnabled(key.id(), false);

    assertFails(ProblemType.KEY_DISABLED, () -> answer(coordinator.admin, key, opened, ONE_IN_HEX));
    assertThat(pair.party(role).records())
        .anyMatch(it -> it.action().equals("blind.open") && key.id().equals(it.key()));
  }

  @Test
  void aRefreshEndsAnOpenRequestAndAKeyThatIsNotThePublishedOneIsNotAsked() throws Exception {
    KeyView key = pair.createKey("refreshed", "blind");
    BlindRequests.Opened opened = open(coordinator, key);
    pair.refresh(key);
    assertFails(ProblemType.OUT_OF_STEP, () -> answer(coordinator.admin, key, opened, ONE_IN_HEX));

    Path published =
        Files.writeString(
            dir.resolve("key.pub"), KeyForms.publicPem(pair.createKey("published", "blind")));
    Desk desk = Desk.of(coordinator);
    desk.run(
            "blind",
            "request",
            key.name(),
            published,
            "--public-key",
            published,
            "--out",
            dir.resolve("sig"))
        .fails(1, "is not the one in");
    desk.run(
            "blind",
            "request",
            "published",
            published,
            "--public-key",
            published,
            "--out",
            dir.resolve("sig"))
        .succeeds();
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void eachPartysPolicyHolds(PartyRole role) throws Exception {
    KeyView key = pair.createKey("ruled at the " + role, "blind");
    var policies = new PolicyClient(pair.party(role).admin);
    policies.set(key.id(), "rate: 1/h");
    assertSigns(pair, key);
    request(pair, key).fails(3, "rate");

    Person voter =
        Person.at(coordinator, "voter-" + role, Role.SIGNER, key.id()).trustedBy(cosigner);
    try (var _ = voter.party();
        var ana =
            new PartyClient(LocalParty.join(pair.party(role).invite("ana", Role.APPROVER, null)))) {
      Desk desk = voter.desk(dir);
      policies.set(
          key.id(), "clients: [%s]\napprovals: {need: 1, from: [ana]}".formatted(voter.name()));
      request(pair, key).fails(3, "clients");
      request(desk, key).fails(3, "is met only by a window");
      assertThat(cosigner.signatures(key)).hasSize(1);

      desk.run("request", "open", key.name(), "--count", "1", "--for", "5m", "--reason", "a vote")
          .succeeds();
      var requests = new RequestClient(ana);
      requests.approve(requests.list(false).getFirst().id(), null);
      request(desk, key).succeeds();
      verify().succeeds();
      request(desk, key).fails(3, "is met only by a window");
    }
  }

  @Tag("slow")
  @Test
  void anAbandonedRequestFreesItsKeyByTheTimeoutAndTheCommandWaitsForThat() throws Exception {
    KeyView key = pair.createKey("abandoned", "blind");
    open(coordinator, key);

    Desk.Ended ended = request(pair, key);
    ended.succeeds();
    assertThat(ended.err()).containsOnlyOnce("has another blind request open");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aBlindKeyComesBackFromAKit(PartyRole lost) throws Exception {
    var ops = LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy");
    LocalPair old = LocalPair.start(dir);
    old.add(ops);
    KeyView key = old.createKey("restored", "blind");

    try (LocalPair restored =
        new Restoring(ops)
            .replace(
                old, lost, old.party(lost).exportKit(dir.resolve("kit")), dir.resolve("new"))) {
      restored.party(lost).add(ops, false);
      Restoring.pairAgain(restored);
      restored.awaitBoth(key, 2, true);
      restored.party(lost).admin.setEnabled(key.id(), true);
      assertSigns(restored, key);
    }
  }

  @Tag("slow")
  @Test
  void aBlindKeyHasOneCosigner() throws Exception {
    try (var trio = LocalTrio.start(dir)) {
      List<String> both = trio.coordinator().admin.peers().stream().map(PeerView::name).toList();

      assertThat(
              assertFails(
                      ProblemType.BAD_REQUEST,
                      () ->
                          trio.coordinator()
                              .admin
                              .createKey(new NewKey("k", null, "blind", both, null)))
                  .detail())
          .contains("at most 2 holders");
    }
  }
}
