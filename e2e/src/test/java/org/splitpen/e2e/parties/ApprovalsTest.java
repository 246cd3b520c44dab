package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.SigningClient;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.PolicyClient;

/** Requests and their approvers, with honest parties. */
class ApprovalsTest extends WithPair {
  private static final Duration HOUR = Duration.ofHours(1);

  @TempDir Path dir;
  private final List<Person> people = new ArrayList<>();
  private int round;
  private KeyView key;
  private Person builder;
  private Person ana;
  private Person bo;
  private Person cy;

  /** A new key that two of three approvers at this party must agree to. */
  private void guardAt(PartyRole role) {
    key = pair.createKey("release " + ++round);
    builder = enrol(coordinator, "builder", Role.SIGNER, key.id()).trustedBy(cosigner);
    ana = enrol(pair.party(role), "ana", Role.APPROVER);
    bo = enrol(pair.party(role), "bo", Role.APPROVER);
    cy = enrol(pair.party(role), "cy", Role.APPROVER);
    set(role, 2, ana, bo, cy);
  }

  private Person enrol(LocalParty party, String name, Role role, String... keys) {
    people.add(Person.at(party, name + round, role, keys));
    return people.getLast();
  }

  @AfterEach
  void hangUp() {
    people.forEach(it -> it.party().close());
    people.clear();
  }

  private void set(PartyRole role, int need, Person... from) {
    var names = List.of(from).stream().map(Person::name).toList();
    new PolicyClient(pair.party(role).admin)
        .set(
            key.id(),
            "clients: [%s]\napprovals: {need: %d, from: %s}"
                .formatted(builder.name(), need, names));
  }

  private static Future<Desk.Ended> meanwhile(Callable<Desk.Ended> command) {
    var task = new FutureTask<>(command);
    Thread.ofPlatform().start(task);
    return task;
  }

  private void assertWaits(byte... digest) {
    assertThatThrownBy(() -> builder.sign(key, digest)).isInstanceOf(Person.Waits.class);
  }

  private RequestView approvedWindow(int count) {
    RequestView window = builder.open(key, count, HOUR).getFirst();
    ana.approve(window);
    return bo.approve(window);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void theCommandSaysWhatItWaitsForAndSignsOnceTwoAgree(PartyRole role) throws Exception {
    guardAt(role);
    Path message = Files.writeString(dir.resolve("message"), "text");
    Desk desk = builder.desk(dir);
    var signing =
        meanwhile(() -> desk.run("sign", key.name(), message, "--out", dir.resolve("sig")));
    String id = await().until(() -> ana.waiting(key), it -> !it.isEmpty()).getFirst().id();

    assertThat(ana.desk(dir).run("request", "list").succeeds())
        .contains(id, builder.name(), "0 of 2");
    assertThat(desk.run("request", "list").succeeds()).contains(id);
    ana.desk(dir).run("request", "approve", id).succeeds();
    ana.desk(dir).run("request", "approve", id).succeeds();
    assertThat(bo.waiting(key).getFirst().approvedBy()).containsExactly(ana.name());
    assertThat(cosigner.signatures(key)).isEmpty();
    cy.desk(dir).run("request", "approve", id).succeeds();

    Desk.Ended ended = signing.get();
    ended.succeeds();
    assertThat(ended.err()).contains("waits for approval", id, "at " + role, bo.name());
    assertThat(pair.party(role).signatures(key))
        .singleElement()
        .extracting(AuditRecord::approval, AuditRecord::detail)
        .containsExactly(id, "approved by %s, %s".formatted(ana.name(), cy.name()));
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void anApprovalIsForOneDigestOnceAndWaitingSpendsNoPresignatures(PartyRole role) {
    guardAt(role);
    for (int i = 0; i < 10; i++) {
      assertWaits(DIGEST);
    }
    assertThat(ana.waiting(key)).hasSize(1);
    RequestView request = ana.waiting(key).getFirst();
    ana.approve(request);
    bo.approve(request);

    assertWaits((byte) 7);
    builder.sign(key, DIGEST);
    assertWaits(DIGEST);
    // The first try may come before the coordinator has heard of the cosigner's rule.
    assertThat(cosigner.signatures(key).getFirst().i()).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aWindowGivesItsCountToParallelRequestsAndNoMore(PartyRole role) throws Exception {
    guardAt(role);
    approvedWindow(3);
    List<Object> results =
        LocalPair.atOnce(
            10,
            i -> {
              try {
                return builder.sign(key, (byte) (i + 1));
              } catch (Person.Waits _) {
                return "waits";
              }
            });
    assertThat(results).filteredOn(Signed.class::isInstance).hasSize(3);
    assertThat(results).filteredOn("waits"::equals).hasSize(7);
    assertThat(cosigner.signatures(key)).hasSize(3);
  }

  @Test
  void bothPartiesApproversMustAgree() {
    guardAt(PartyRole.COSIGNER);
    Person di = enrol(coordinator, "di", Role.APPROVER);
    set(PartyRole.COORDINATOR, 1, di);
    List<RequestView> opened = builder.open(key, 1, HOUR);
    assertThat(opened).extracting(RequestView::party).containsExactly("coordinator", "cosigner");

    di.approve(opened.getFirst());
    assertWaits(DIGEST);
    ana.approve(opened.getLast());
    bo.approve(opened.getLast());
    builder.sign(key, DIGEST);
    assertThat(ana.waiting(key)).as("the digest's own request is over").isEmpty();
  }

  @Test
  void oneNoRefusesADigestAndClosesAWindow() {
    guardAt(PartyRole.COSIGNER);
    assertWaits(DIGEST);
    RequestView request = ana.waiting(key).getFirst();
    ana.approve(request);
    bo.desk(dir).run("request", "deny", request.id(), "--reason", "unplanned").succeeds();
    assertFails(ProblemType.REQUEST_CLOSED, () -> cy.approve(request));
    assertThat(assertFails(ProblemType.POLICY_REFUSED, () -> builder.sign(key, DIGEST)).detail())
        .contains("rule \"approvals\"", bo.name() + " denied");

    RequestView window = approvedWindow(5);
    assertFails(ProblemType.POLICY_REFUSED, () -> builder.sign(key, Arrays.copyOf(DIGEST, 33)));
    builder.sign(key, (byte) 1);
    cy.deny(window);
    assertWaits((byte) 2);
  }

  @Test
  void aWindowEndsWithItsTimeItsApproversEnrolmentOrItsRule() {
    guardAt(PartyRole.COSIGNER);
    Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    RequestView window = approvedWindow(5);
    assertThat(window.expires()).isBetween(before.plus(HOUR), Instant.now().plus(HOUR));
    cosigner.sql(
        "update request set expires = expires - ? where id = ?", HOUR.toMillis(), window.id());
    assertWaits((byte) 1);

    approvedWindow(5);
    set(PartyRole.COSIGNER, 2, ana, bo);
    assertWaits((byte) 2);

    set(PartyRole.COSIGNER, 2, ana, bo, cy);
    approvedWindow(5);
    builder.sign(key, (byte) 3);
    cosigner.admin.revoke(bo.identity().fingerprint());
    assertWaits((byte) 4);

    cosigner.admin.revoke(cy.identity().fingerprint());
    assertThat(assertFails(ProblemType.POLICY_REFUSED, () -> builder.sign(key, (byte) 5)).detail())
        .contains("only 1 of its approvers");
  }

  @Test
  void onlyThePolicysApproversApproveAndNobodyTheirOwn() {
    guardAt(PartyRole.COSIGNER);
    Person self = enrol(cosigner, "builder", Role.APPROVER);
    Person outsider = enrol(cosigner, "outsider", Role.APPROVER);
    set(PartyRole.COSIGNER, 1, ana, self);
    RequestView window = builder.open(key, 1, HOUR).getFirst();

    assertFails(ProblemType.NOT_AN_APPROVER, () -> self.approve(window));
    assertThat(outsider.waiting(key)).isEmpty();
    assertFails(ProblemType.UNKNOWN_REQUEST, () -> outsider.approve(window));
    Desk.of(cosigner).run("request", "approve", window.id()).fails(3, "role");
    assertWaits(DIGEST);
  }

  @Test
  void anApproverWithAPinGivesIt() {
    guardAt(PartyRole.COORDINATOR);
    coordinator.admin.setPin(ana.identity().fingerprint(), "2468");
    RequestView window = builder.open(key, 1, HOUR).getFirst();
    assertFails(ProblemType.PIN_REQUIRED, () -> ana.approve(window));
    assertThat(new RequestClient(ana.party()).approve(window.id(), "2468").approvedBy()).hasSize(1);
  }

  @Test
  void openWaitsForTheAnswerAndSaysWhoDenied() throws Exception {
    guardAt(PartyRole.COSIGNER);
    Desk desk = builder.desk(dir);
    var opening =
        meanwhile(() ->
            desk.run(
                "request",
                "open",
                key.name(),
                "--count=2",
                "--for=30m",
                "--reason==1+1 <b>",
                "--wait"));
    RequestView window = await().until(() -> ana.waiting(key), it -> !it.isEmpty()).getFirst();
    assertThat(window.reason()).isEqualTo("=1+1 <b>");
    ana.deny(window);
    opening.get().fails(3, "denied by " + ana.name());

    desk.run("request", "open", key.name(), "--count=1", "--for=25h", "--reason=a").fails(2, "24h");
    desk.run("request", "open", key.name(), "--count=1", "--for=1h", "--reason=a\nb")
        .fails(2, "reason");
  }

  @Test
  void aClientThatWaitsInVainIsToldWhichRuleItWas() {
    guardAt(PartyRole.COSIGNER);
    var client = new SigningClient(builder.party(), builder.profile());
    assertThat(
            assertFails(
                    ProblemType.POLICY_REFUSED,
                    () -> client.sign(key, DIGEST, null, _ -> {}, Call.within(Duration.ZERO)))
                .detail())
        .contains("approvals", "at cosigner needs 2 more");
  }

  @Test
  void aCosignerCannotWriteOnAClientsTerminal() {
    guardAt(PartyRole.COSIGNER);
    String id = builder.open(key, 1, HOUR).getFirst().id();
    cosigner.sql("update request set id = ? where id = ?", "\033[2J", id);
    builder.desk(dir).run("request", "list").fails(1, "an id that no party makes");
    cosigner.sql("delete from request where key_id = ?", key.id());
  }

  @Test
  void approversCannotBeFlooded() {
    guardAt(PartyRole.COORDINATOR);
    for (int i = 0; i < Limits.WAITING_REQUESTS; i++) {
      builder.open(key, 1, HOUR);
    }
    assertThat(assertFails(ProblemType.POLICY_REFUSED, () -> builder.sign(key, DIGEST)).detail())
        .contains("which is the limit");

    Person di = enrol(cosigner, "di", Role.APPROVER);
    set(PartyRole.COSIGNER, 1, di);
    assertFails(ProblemType.POLICY_REFUSED, () -> builder.open(key, 1, HOUR));
    assertThat(di.waiting(key)).isEmpty();
  }
}
