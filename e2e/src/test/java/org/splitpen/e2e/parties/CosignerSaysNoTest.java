package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.NewWindow;
import org.splitpen.api.approvals.Question;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.policy.NewTrust;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.api.policy.SignedRequest.Subject;
import org.splitpen.cosigner.clients.NonceSweep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Turn;

/** A coordinator in an attacker's hands, which sees all that clients sign, against a policy. */
class CosignerSaysNoTest extends WithPair {
  private static final byte[] OTHER = {6, 6, 6};

  private int round;
  private Rogue rogue;
  private PartyClient asRogue;
  private ClientKey builder;
  private ClientKey tester;
  private Person ana;
  private Target release;

  /** One of the rogue's keys, with presignatures to spend. */
  private final class Target {
    final UUID link = UUID.randomUUID();
    final Rogue.Decided run = rogue.createKey();
    final KeyView key = cosigner.admin.keyNamed(run.proposal().keyName()).orElseThrow();
    final Queue<Presignature> pool = new ConcurrentLinkedQueue<>(rogue.presign(run, link, 16));

    Target() throws ProtocolFailure {
      policy("");
    }

    void policy(String more) {
      new PolicyClient(cosigner.admin)
          .set(key.id(), "clients: [builder%d, tester%d]\n%s".formatted(round, round, more));
    }

    void needApproval() {
      policy("approvals: {need: 1, from: [%s]}".formatted(ana.name()));
    }

    Subject subject(byte[] digest) {
      return Subject.digest(key.id(), key.name(), key.publicKey(), digest);
    }

    String request(ClientKey client, byte[] digest) {
      return signed(client, subject(digest), Instant.now());
    }

    byte[] sign(byte[] digest, String request) {
      try {
        var turn = (Turn.Send<?>) pool.remove().sign(digest, "builder" + round);
        return rogue.sign(run.proposal(), link, turn.message(), request);
      } catch (ProtocolFailure e) {
        throw new AssertionError(e);
      }
    }

    void assertRefused(byte[] digest, String request, String cause) {
      assertThat(assertFails(ProblemType.POLICY_REFUSED, () -> sign(digest, request)).detail())
          .contains(cause);
    }

    void assertUnapproved(byte[] digest, String request) {
      assertFails(ProblemType.AWAITING_APPROVAL, () -> sign(digest, request));
      assertThat(cosigner.records())
          .filteredOn(it -> key.id().equals(it.key()))
          .last()
          .extracting(AuditRecord::outcome, AuditRecord::signedRequest)
          .containsExactly("refused", request);
    }

    RequestView ask(byte[] digest, String request) {
      var question = new Question(HexFormat.of().formatHex(digest), "anybody", request);
      asRogue.call("POST", "/v1/keys/" + key.id() + "/questions", question, Question.Answer.class);
      return ana.waiting(key).getLast();
    }

    String windowRequest(ClientKey client, int count) {
      return signed(client, Subject.window(key.id(), key.name(), count, 600, "why"), Instant.now());
    }

    RequestView open(int count, int seconds, String reason, String request) {
      var window = new NewWindow(count, seconds, reason, null, request);
      return asRogue
          .call("POST", "/v1/keys/" + key.id() + "/windows", window, RequestView[].class)[0];
    }

    List<AuditRecord> signatures() {
      return cosigner.signatures(key);
    }
  }

  private static String signed(ClientKey client, Subject subject, Instant time) {
    return SignedRequest.sign(client, subject, time, SignedRequest.newNonce()).encode();
  }

  private static NewTrust trustIn(String name, ClientKey key) {
    return new NewTrust(name, Identity.signed("client", name, null, key, null), true, false);
  }

  @BeforeEach
  void enrol() throws ProtocolFailure {
    round++;
    rogue = new Rogue(cosigner);
    asRogue = new PartyClient(rogue.profile);
    builder = ClientKey.generate();
    tester = ClientKey.generate();
    new PolicyClient(cosigner.admin).trust(trustIn("builder" + round, builder));
    new PolicyClient(cosigner.admin).trust(trustIn("tester" + round, tester));
    ana = Person.at(cosigner, "ana" + round, Role.APPROVER);
    release = new Target();
  }

  @AfterEach
  void leave() {
    rogue.close();
    asRogue.close();
    ana.party().close();
  }

  @Test
  void itCannotInventAClient() {
    var invented = ClientKey.generate();
    String forged = release.request(invented, DIGEST);
    release.assertRefused(DIGEST, null, "not signed by its client");
    release.assertRefused(DIGEST, forged, "is not trusted");
    release.assertRefused(DIGEST, release.request(rogue.key, DIGEST), "is not trusted");
    release.assertRefused(
        DIGEST, Fingerprint.of(builder.publicKey()) + forged.substring(64), "is not what builder");
    assertFails(ProblemType.BAD_REQUEST, () -> release.sign(DIGEST, "builder"));
    assertThat(release.signatures()).isEmpty();
  }

  @Test
  void itCannotPutOneClientsNameOnAnothersRequest() {
    release.sign(DIGEST, release.request(tester, DIGEST));
    assertThat(release.signatures())
        .extracting(AuditRecord::client)
        .containsExactly("tester" + round);
  }

  @Test
  void itCannotAlterARequest() throws ProtocolFailure {
    String request = release.request(builder, DIGEST);
    SignedRequest was = SignedRequest.parse(request);
    var later =
        new SignedRequest(was.client(), was.time().plusMillis(1), was.nonce(), was.signature());
    var renewed =
        new SignedRequest(was.client(), was.time(), SignedRequest.newNonce(), was.signature());
    Subject misnamed =
        Subject.digest(release.key.id(), "a harmless key", release.key.publicKey(), DIGEST);

    release.assertRefused(OTHER, request, "is not what builder");
    release.assertRefused(DIGEST, later.encode(), "is not what builder");
    release.assertRefused(DIGEST, renewed.encode(), "is not what builder");
    release.assertRefused(DIGEST, signed(builder, misnamed, Instant.now()), "is not what builder");
    Subject misplaced =
        Subject.digest("0".repeat(32), release.key.name(), release.key.publicKey(), DIGEST);
    release.assertRefused(DIGEST, signed(builder, misplaced, Instant.now()), "is not what builder");
    release.assertRefused(DIGEST, release.windowRequest(builder, 1), "is not what builder");
    var other = new Target();
    Subject disguised =
        Subject.digest(release.key.id(), release.key.name(), other.key.publicKey(), DIGEST);
    release.assertRefused(DIGEST, signed(builder, disguised, Instant.now()), "is not what builder");
    other.assertRefused(DIGEST, request, "is not what builder");
    assertThat(release.signatures()).isEmpty();
    assertThat(release.sign(DIGEST, request)).isNotEmpty();
  }

  @Test
  void itCannotReplayARequestOrKeepOneForLater() throws Exception {
    String request = release.request(builder, DIGEST);
    assertThat(LocalPair.atOnce(8, _ -> release.sign(DIGEST, request)))
        .filteredOn(ProblemType.POLICY_REFUSED::equals)
        .hasSize(7);
    String nonce = SignedRequest.parse(request).nonce();
    var again = SignedRequest.sign(builder, release.subject(DIGEST), Instant.now(), nonce);
    release.assertRefused(DIGEST, again.encode(), "is spent");
    for (int seconds : List.of(-130, 130)) {
      Instant time = Instant.now().plusSeconds(seconds);
      release.assertRefused(DIGEST, signed(builder, release.subject(DIGEST), time), "is stale");
    }
    assertThat(release.signatures()).hasSize(1);
  }

  @Test
  void aNonceStaysSpentAfterItIsForgottenAndTheClockGoesBack() {
    String request = release.request(builder, DIGEST);
    release.sign(DIGEST, request);
    cosigner.bean(NonceSweep.class).forgetAsOf(Instant.now().plus(Duration.ofHours(1)));
    assertThat(cosigner.store.read(tables -> tables.trusted().oldestNonce()).isEmpty()).isTrue();
    release.assertRefused(DIGEST, request, "may be spent");

    var policies = new PolicyClient(cosigner.admin);
    policies.untrust(Fingerprint.of(builder.publicKey()));
    policies.trust(trustIn("builder" + round, builder));
    release.assertRefused(DIGEST, request, "may be spent");
    assertThat(release.sign(DIGEST, release.request(builder, DIGEST))).isNotEmpty();
  }

  @Test
  void aDenialOutlastsEveryCopyOfItsRequest() {
    release.needApproval();
    RequestView denied = ana.deny(release.ask(DIGEST, release.request(builder, DIGEST)));
    assertThat(denied.expires())
        .isAfterOrEqualTo(denied.opened().plus(Duration.ofMinutes(5 + 2 + 2)));
    ana.approve(release.open(3, 600, "why", release.windowRequest(builder, 3)));
    release.assertRefused(DIGEST, release.request(builder, DIGEST), "denied");
  }

  @Test
  void itCannotUseAnApprovalForAnotherDigestKeyOrClient() throws ProtocolFailure {
    var second = new Target();
    second.needApproval();
    release.needApproval();
    String request = release.request(builder, DIGEST);
    RequestView waiting = release.ask(DIGEST, request);
    release.assertUnapproved(DIGEST, request);
    ana.approve(waiting);

    release.assertUnapproved(OTHER, release.request(builder, OTHER));
    second.assertUnapproved(DIGEST, second.request(builder, DIGEST));
    release.assertUnapproved(DIGEST, release.request(tester, DIGEST));
    assertThat(release.sign(DIGEST, request)).isNotEmpty();
    release.assertUnapproved(DIGEST, release.request(builder, DIGEST));
    assertThat(release.signatures()).hasSize(1);
    assertThat(second.signatures()).isEmpty();
  }

  @Test
  void itCannotAlterOrReplayAWindowOrLendItToAnother() {
    release.needApproval();
    String request = release.windowRequest(builder, 2);
    assertFails(ProblemType.POLICY_REFUSED, () -> release.open(3, 600, "why", request));
    assertFails(ProblemType.POLICY_REFUSED, () -> release.open(2, 601, "why", request));
    assertFails(ProblemType.POLICY_REFUSED, () -> release.open(2, 600, "urgent", request));
    assertFails(ProblemType.POLICY_REFUSED, () -> release.open(2, 600, "why", null));
    ana.approve(release.open(2, 600, "why", request));
    assertFails(ProblemType.POLICY_REFUSED, () -> release.open(2, 600, "why", request));

    release.assertUnapproved(DIGEST, release.request(tester, DIGEST));
    release.assertRefused(OTHER, release.request(builder, DIGEST), "is not what builder");
    assertThat(release.signatures()).isEmpty();
  }

  @Test
  void itCannotOutrunAWindow() throws Exception {
    release.needApproval();
    ana.approve(release.open(3, 600, "why", release.windowRequest(builder, 3)));
    assertThat(LocalPair.atOnce(16, _ -> release.sign(DIGEST, release.request(builder, DIGEST))))
        .filteredOn(ProblemType.AWAITING_APPROVAL::equals)
        .hasSize(13);
    assertThat(release.signatures()).hasSize(3);
  }

  @Test
  void itCannotOutrunARate() throws Exception {
    release.policy("rate: 3/h");
    assertThat(LocalPair.atOnce(16, _ -> release.sign(DIGEST, release.request(builder, DIGEST))))
        .filteredOn(ProblemType.POLICY_REFUSED::equals)
        .hasSize(13);
    assertThat(release.signatures()).hasSize(3);
  }

  @Test
  void itCannotEnableAKeyChangeAPolicyTrustAClientOrApprove() {
    release.needApproval();
    RequestView waiting = release.ask(DIGEST, release.request(builder, DIGEST));
    String id = release.key.id();
    assertFails(
        ProblemType.WRONG_ROLE, () -> new RequestClient(asRogue).approve(waiting.id(), null));
    assertFails(ProblemType.WRONG_ROLE, () -> new PolicyClient(asRogue).set(id, ""));
    assertFails(
        ProblemType.WRONG_ROLE,
        () -> new PolicyClient(asRogue).trust(trustIn("builder" + round, rogue.key)));

    ana.approve(waiting);
    cosigner.admin.setEnabled(id, false);
    assertFails(ProblemType.WRONG_ROLE, () -> asRogue.setEnabled(id, true));
    assertFails(
        ProblemType.KEY_DISABLED, () -> release.sign(DIGEST, release.request(builder, DIGEST)));
    assertThat(release.signatures()).isEmpty();
  }

  @Test
  void itLearnsNothingOfAnotherCoordinatorsRequests() {
    release.needApproval();
    release.ask(DIGEST, release.request(builder, DIGEST));
    try (var second = new Rogue(cosigner);
        var asSecond = new PartyClient(second.profile)) {
      assertThat(new RequestClient(asRogue).list(true)).hasSize(1);
      assertThat(new RequestClient(asSecond).list(true)).isEmpty();
    }
  }
}
