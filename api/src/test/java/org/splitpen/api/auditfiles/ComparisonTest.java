package org.splitpen.api.auditfiles;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.auditfiles.TestLog.at;
import static org.splitpen.api.auditfiles.TestLog.verify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict.Kind;

/** Logs that are whole and well signed, by parties that lie, crash or are restored. */
class ComparisonTest {
  @TempDir Path dir;
  private final TestLog coordinator = TestLog.usual("coordinator");
  private final TestLog cosigner = TestLog.usual("cosigner").pairedWith(coordinator);

  @BeforeEach
  void signOnce() {
    coordinator.allowed(10, 0).checkpoint(60);
    cosigner.allowed(10, 0).checkpoint(60);
  }

  private TestLog party(String kind) {
    return kind.equals("coordinator") ? coordinator : cosigner;
  }

  private TestLog peerOf(String kind) {
    return kind.equals("coordinator") ? cosigner : coordinator;
  }

  private Verdict both() {
    return verify(dir, coordinator.export(1000), cosigner.export(1000));
  }

  private static Map<Kind, Long> counts(Verdict verdict) {
    return verdict.findings().stream()
        .collect(toMap(Verdict.Findings::kind, Verdict.Findings::count));
  }

  private static Verdict.Finding only(Verdict verdict, Kind kind, boolean ok) {
    assertThat(counts(verdict)).isEqualTo(Map.of(kind, 1L));
    assertThat(verdict.ok()).isEqualTo(ok);
    return verdict.findings().getFirst().earliest().getFirst();
  }

  @Test
  void honestLogsMatchAndAFailedAttemptIsNoSignature() {
    coordinator.allowed(100, 1).failed(101, 1).allowed(101, 2).failed(102, 3);
    cosigner.signature(100, 1, Map.of("outcome", "refused")).allowed(101, 2);
    cosigner.kept.add(coordinator.checkpoint(120));
    Verdict verdict = both();
    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.ok()).isTrue();
    assertThat(verdict.matched()).isEqualTo(2);
    assertThat(verdict.logs().getFirst().keptUntil()).isEqualTo(at(120));
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator", "cosigner"})
  void aSignatureThatOnlyOnePartyRecordedFails(String kind) {
    party(kind).allowed(100, 1);
    Verdict.Finding finding = only(both(), Kind.ONE_SIDED, false);
    assertThat(finding.text()).isEqualTo(kind + ": allowed, key web, for who?, digest d1");
    assertThat(finding.lines()).singleElement().asString().endsWith(":5");
  }

  @Test
  void aSignatureInACardsRecordMustBeInTheCoordinatorsLog() {
    Map<String, Object> inCard = Map.of("action", "card.signed", "card", "ca");
    coordinator.signature(100, 1, Map.of("card", "ca"));
    cosigner.signature(900, 1, inCard).signature(900, 2, inCard);

    assertThat(only(both(), Kind.ONE_SIDED, false).text()).contains("digest d2");
  }

  @Test
  void whatACardSignedIsListedThoughTheCoordinatorSaysThatItFailed() {
    for (int i = 1; i <= 2; i++) {
      coordinator
          .signature(100, i, Map.of("card", "ca"))
          .signature(100, i, Map.of("card", "ca", "outcome", "failed"));
    }
    cosigner.signature(900, 2, Map.of("action", "card.signed", "card", "ca"));

    assertThat(only(both(), Kind.ABANDONED, true).text()).contains("digest d2");
  }

  @Test
  void aCoordinatorDoesNotAnswerForABatchThatItTookBeforeItMoved() {
    cosigner
        .record(
            100,
            Map.of("action", "card.provision", "outcome", "ok", "key", "k", "peer", "0".repeat(64)))
        .signature(900, 1, Map.of("action", "card.signed", "card", "ca"));

    assertThat(both().findings()).isEmpty();
  }

  @Test
  void aSignatureThatTheCosignerRefusedIsOneSided() {
    coordinator.allowed(100, 1);
    cosigner.signature(100, 1, Map.of("outcome", "refused"));
    only(both(), Kind.ONE_SIDED, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"digest", "key"})
  void aDifferentDigestOrKeyFails(String field) {
    coordinator.allowed(100, 1);
    cosigner.signature(100, 1, Map.of(field, "bad"));
    assertThat(only(both(), Kind.DIFFERENT_DIGEST, false).records()).hasSize(2);
  }

  @Test
  void aCoordinatorCannotHideADifferentDigestBehindAFailure() {
    coordinator.allowed(100, 1).failed(100, 1);
    cosigner.signature(100, 1, Map.of("digest", "bad"));
    only(both(), Kind.DIFFERENT_DIGEST, false);
  }

  @Test
  void whatTheCosignerAllowedIsListedThoughTheCoordinatorSaysThatItFailed() {
    coordinator.allowed(100, 1).failed(100, 1);
    cosigner.allowed(100, 1);
    only(both(), Kind.ABANDONED, true);
  }

  @Test
  void aFailureAfterTheCosignerCouldFinishAloneIsListedThoughItHasNoRecord() {
    coordinator.allowed(100, 1).signature(100, 1, Map.of("outcome", "failed", "r", "12"));
    only(both(), Kind.LET_GO, true);
  }

  @Test
  void aNonceSeenTwiceFailsEvenInOneLog() {
    coordinator.allowed(100, 1);
    cosigner.signature(100, 1, Map.of("nonce", cosigner.identity.fingerprint() + 0));
    assertThat(only(both(), Kind.NONCE_TWICE, false).lines()).containsExactly("file2:3", "file2:5");
    only(verify(dir, cosigner.export(1001)), Kind.NONCE_TWICE, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator", "cosigner"})
  void aPresignatureSpentTwiceFails(String kind) {
    party(kind).signature(100, 0, Map.of("nonce", "another"));
    only(both(), Kind.SPENT_TWICE, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator", "cosigner"})
  void aSignatureInFlightAtTheCoordinatorsCrashIsListed(String kind) {
    party(kind).allowed(100, 1);
    coordinator.start(200);
    only(both(), Kind.IN_FLIGHT, true);
  }

  @Test
  void aCrashExcusesNothingBeforeOrAfterIt() {
    coordinator.did(150, "login").start(200);
    cosigner.allowed(100, 1).allowed(300, 2);
    assertThat(counts(both())).isEqualTo(Map.of(Kind.ONE_SIDED, 2L));
  }

  @Test
  void aCleanStopAndAnOfflineCommandAreNoCrash() {
    coordinator.did(70, AuditRecord.STOP).process(80, "client.enrol").start(200);
    cosigner.allowed(100, 1);
    only(both(), Kind.ONE_SIDED, false);
  }

  @Test
  void theCosignersCrashExcusesNothing() {
    coordinator.allowed(100, 1);
    cosigner.start(200);
    only(both(), Kind.ONE_SIDED, false);
  }

  @Test
  void aCrashIsPossibleWhereTheFilesBeginWithAStart() {
    cosigner.allowed(100, 1);
    coordinator.start(200).did(1000, "login").checkpoint(1000);
    only(verify(dir, coordinator.lines(2, 2), cosigner.export(1000)), Kind.IN_FLIGHT, true);
  }

  @Test
  void signaturesAreMatchedOnlyAsFarAsBothLogsReach() {
    coordinator.allowed(100, 1).checkpoint(120);
    cosigner.allowed(100, 1).allowed(122, 2).allowed(500, 3);
    Verdict verdict = verify(dir, coordinator.lines(2, 2), cosigner.export(1000));
    assertThat(verdict.findings()).isEmpty();
    assertThat(List.of(verdict.matched(), verdict.beyondReach())).containsExactly(1L, 3L);
  }

  @Test
  void aFailureMayBeStillToComeWhenTheCoordinatorExports() {
    coordinator.allowed(99, 1);
    assertThat(verify(dir, coordinator.export(100), cosigner.export(1000)).beyondReach()).isOne();
  }

  @Test
  void clocksMayDifferButNotWithoutLimit() {
    coordinator.allowed(200, 1);
    cosigner.allowed(160, 1).allowed(970, 2);
    assertThat(both()).returns(true, Verdict::ok).returns(1L, Verdict::beyondReach);

    coordinator.allowed(9000, 3);
    cosigner.allowed(1001, 3);
    assertThat(counts(verify(dir, coordinator.export(9001), cosigner.export(9001))))
        .isEqualTo(Map.of(Kind.ONE_SIDED, 1L, Kind.MISDATED, 1L));
  }

  @Test
  void aCheckpointDatedEarlyHidesNoSignature() {
    cosigner.allowed(1000, 1).allowed(2000, 2).allowed(3000, 3);
    coordinator.allowed(1000, 1).allowed(3000, 3).checkpoint(70);
    assertThat(counts(verify(dir, coordinator.lines(1, 2), cosigner.export(4000))))
        .isEqualTo(Map.of(Kind.ONE_SIDED, 1L, Kind.MISDATED, 1L));
  }

  @Test
  void aStartDatedLateHidesNoSignature() {
    cosigner.allowed(1000, 1).allowed(2000, 2).allowed(3000, 3);
    coordinator.did(70, "login").checkpoint(3500);
    coordinator.allowed(1000, 1).allowed(3000, 3).checkpoint(4000);
    assertThat(counts(verify(dir, coordinator.lines(3, 3), cosigner.export(4000))))
        .isEqualTo(Map.of(Kind.ONE_SIDED, 1L, Kind.MISDATED, 1L));
  }

  @Test
  void aSignatureDatedBeyondEveryLogIsListed() {
    coordinator.allowed(99_999, 1);
    assertThat(only(both(), Kind.MISDATED, true).text())
        .isEqualTo("coordinator: sign at " + at(99_999));
  }

  @Test
  void aSignatureWithNoPeerOfThePartysFails() {
    coordinator.signature(100, 1, Map.of("peer", "ab".repeat(32)));
    coordinator.record(101, Map.of("action", "sign", "outcome", "allowed"));
    assertThat(counts(both())).isEqualTo(Map.of(Kind.ONE_SIDED, 2L));
  }

  @Test
  void aSignaturePutDownToAnotherCosignerFails() {
    TestLog second = new TestLog("cosigner").pairedWith(coordinator);
    coordinator.signature(100, 1, Map.of("peer", second.identity.fingerprint()));
    cosigner.allowed(100, 1);
    only(both(), Kind.ONE_SIDED, false);
  }

  @Test
  void twoCosignersMeetThroughTheirCoordinator() {
    TestLog second = new TestLog("cosigner").pairedWith(coordinator);
    coordinator.signature(100, 1, Map.of("peer", second.identity.fingerprint()));
    second.allowed(100, 1);
    assertThat(both()).returns(true, Verdict::ok).returns(1L, Verdict::withOthers);
    assertThat(verify(dir, second.export(1001), cosigner.export(1001), coordinator.export(1001)))
        .returns(true, Verdict::ok)
        .returns(2L, Verdict::matched);
  }

  /** Both sign, the peer keeps two checkpoints, and the party then has neither. */
  private Stub lose(String kind) {
    peerOf(kind).allowed(100, 1).kept.add(party(kind).allowed(100, 1).checkpoint(120));
    Stub last = party(kind).did(130, "login").checkpoint(180);
    peerOf(kind).kept.add(last);
    party(kind).backTo(1);
    return last;
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator", "cosigner"})
  void aRestoredDatabaseIsAGapThatIsListed(String kind) {
    Stub last = lose(kind);
    party(kind).start(300).lost.add(last);
    Verdict verdict = both();
    only(verdict, Kind.IN_GAP, true);
    assertThat(verdict.logs().stream().flatMap(it -> it.gaps().stream()))
        .containsExactly(new AuditState.Gap(at(10), at(300), 3));

    peerOf(kind).allowed(1100, 2);
    assertThat(counts(verify(dir, coordinator.export(2000), cosigner.export(2000))))
        .isEqualTo(Map.of(Kind.IN_GAP, 1L, Kind.ONE_SIDED, 1L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator", "cosigner"})
  void aPartyCannotRewriteItsPastAlone(String kind) {
    lose(kind);
    party(kind).start(300);
    Verdict verdict = both();
    assertThat(verdict.ok()).isFalse();
    assertThat(counts(verdict)).containsEntry(Kind.REWRITTEN, 2L);
    assertThat(verdict.findings().getFirst().earliest().getFirst().text())
        .startsWith(kind + " signed a checkpoint");
  }

  @Test
  void aPartyCannotRewriteItsPastUnderHigherNumbers() {
    cosigner.kept.add(coordinator.did(100, "client.enrol").checkpoint(120));
    coordinator.backTo(0).start(0);
    for (int i = 0; i < 3; i++) {
      coordinator.checkpoint(1);
    }
    coordinator.allowed(10, 0).checkpoint(1000);
    only(verify(dir, coordinator.lines(4, 4), cosigner.export(1000)), Kind.REWRITTEN, false);
  }

  @Test
  void aGapThatWasArchivedIsNoRewrite() {
    cosigner.kept.add(coordinator.did(70, "login").checkpoint(80));
    Stub last = lose("coordinator");
    coordinator.start(300).lost.add(last);
    coordinator.checkpoint(310);
    coordinator.did(1000, "login").checkpoint(1000);
    assertThat(verify(dir, coordinator.lines(3, 3), cosigner.export(1000)).findings()).isEmpty();
  }

  @Test
  void aGapDoesNotCoverATimeInWhichThePartyKeptRecords() {
    Stub last = lose("cosigner");
    cosigner.start(70).did(300, "login").lost.add(last);
    assertThat(counts(both())).isEqualTo(Map.of(Kind.REWRITTEN, 2L, Kind.ONE_SIDED, 1L));
  }

  @Test
  void aPartyCannotBlameItsPeerWithACheckpointOfItsOwnMaking() {
    Stub real = coordinator.did(70, "login").checkpoint(120);
    cosigner.kept.add(
        new Stub(1, real.party(), 2, real.time(), real.previous(), real.party(), real.signature()));
    assertThat(only(both(), Kind.REWRITTEN, false).text())
        .isEqualTo("cosigner lists a checkpoint that coordinator never signed");
  }

  @Test
  void everyFindingIsCountedAndTheEarliestAreSpeltOut() {
    for (int i = 1; i <= 700; i++) {
      cosigner.allowed(100 + i, i);
    }
    Verdict.Findings findings = both().findings().getFirst();
    assertThat(findings.count()).isEqualTo(700);
    assertThat(findings.earliest()).hasSize(Tally.SPELT_OUT);
    assertThat(findings.earliest().getLast().records().getFirst().i()).isEqualTo(Tally.SPELT_OUT);
  }

  @Test
  void rowsWithOneIdMeetHoweverManyPilesThereAre() {
    var random = new Random(1);
    var groups = new ArrayList<List<Row>>();
    try (var piles = new Piles(dir, 200 << 20)) {
      for (int i = 0; i < 9000; i++) {
        long id = new Random(i % 3000).nextLong();
        piles.add(new Row(id, ~id, Row.Kind.NONCE, random.nextLong(), i, 0, 1, new Place(2, 3, i)));
      }
      piles.forEachId(groups::add);
    }
    assertThat(groups)
        .hasSize(3000)
        .allMatch(
            rows -> rows.size() == 3 && rows.get(2).place().line() - rows.get(0).millis() == 6000);
    assertThat(dir).isEmptyDirectory();
  }
}
