package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.ceremony.drill.Answer;
import org.splitpen.ceremony.drill.Challenge;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.ceremony.sheet.Sheet;
import org.splitpen.ceremony.sheet.SheetText;
import org.splitpen.protocol.curve.Curve;

@Tag("slow")
class DrillsTest extends WithPair {
  private LocalCommittee committee(String name) {
    var dealt = LocalCommittee.of(name, 2, List.of(Curve.P384), "ana", "bo", "cy");
    pair.add(dealt);
    return dealt;
  }

  private static Sheet sheet(LocalCommittee dealt, int index) {
    return Sheet.of(dealt.committee(), index, dealt.shares(index));
  }

  private static Challenge challenge(LocalParty party, LocalCommittee dealt) {
    return Challenge.parse(party.admin.drill(dealt.committee().name()).challenge());
  }

  private int proven(LocalCommittee dealt) {
    return coordinator.admin.committees().stream()
        .filter(it -> it.id().equals(dealt.committee().id()))
        .findAny()
        .orElseThrow()
        .sheets()
        .proven();
  }

  private void assertRefused(Answer answer, ProblemType type, String cause) {
    assertThat(assertFails(type, () -> coordinator.admin.answerDrill(answer.text())).detail())
        .contains(cause);
  }

  /** Makes a stored challenge older, as time would. */
  private Challenge aged(Challenge fresh, int days) {
    var by = Duration.ofDays(days);
    var old =
        new Challenge(
            fresh.party(),
            fresh.nonce(),
            fresh.edition(),
            fresh.made().minus(by),
            fresh.expires().minus(by),
            fresh.committee());
    coordinator.sql(
        "update drill set challenge = ?, made = ? where nonce = ?",
        old.text(),
        old.made(),
        old.nonce());
    return old;
  }

  @Test
  void statusHoldsAKeyAtRiskUntilEnoughSheetsWereProvenLately(@TempDir Path dir)
      throws IOException {
    var ops = LocalCommittee.of("ops", 3, List.of(Curve.P256), "ana", "bo", "cy", "di", "ed");
    pair.add(ops);
    pair.createKey("web");
    coordinator.exportKit(dir.resolve("kit"));
    Desk desk = Desk.of(coordinator);
    assertThat(desk.run("status").succeeds())
        .containsPattern(
            "AT RISK +web: too few sheets .* 0 of 5 proven in the last 90 days, 3 short");

    String challenge = desk.run("committee", "drill", "ops").succeeds().strip();
    for (int index = 1; index <= 4; index++) {
      Path sheet =
          Files.write(dir.resolve("sheet.txt"), SheetText.of(ops.committee(), sheet(ops, index)));
      String answer = desk.run("custodian", "drill", challenge, sheet).succeeds();
      Path mail = Files.writeString(dir.resolve("mail"), "Hello,\r\n\r\n" + answer + "\r\nRegards");
      assertThat(desk.run("committee", "drill", "--answer", mail).succeeds())
          .startsWith(ops.committee().member(index).name() + " has sheet " + index);
      assertThat(coordinator.admin.status().unrecoverable()).hasSize(index < 3 ? 1 : 0);
      assertThat(coordinator.gauge("splitpen_drill_timestamp_seconds", "ops"))
          .isCloseTo(index < 3 ? 0 : (double) Instant.now().getEpochSecond(), within(600.0));
    }
    assertThat(List.of(desk.run("status").succeeds(), desk.run("committee", "list").succeeds()))
        .allMatch(it -> it.contains("4 of 5 proven in the last 90 days, 1 to spare"));

    aged(Challenge.parse(challenge), 89);
    assertThat(proven(ops)).isEqualTo(4);
    aged(Challenge.parse(challenge), 91);
    assertThat(coordinator.admin.status().unrecoverable()).hasSize(1);
  }

  @Test
  void aCustodianCountsOnceAndAnAnswerOnlyForItsOwnChallenge() {
    var dealt = committee("replayed");
    Answer answer = challenge(coordinator, dealt).answer(sheet(dealt, 1));
    coordinator.admin.answerDrill(answer.text());
    Challenge next = challenge(coordinator, dealt);

    assertRefused(answer, ProblemType.BAD_DRILL, "replay");
    assertRefused(
        new Answer(answer.party(), next.nonce(), answer.edition(), 1, answer.proofs()),
        ProblemType.BAD_DRILL,
        "proves nothing");
    assertThat(coordinator.admin.answerDrill(next.answer(sheet(dealt, 1)).text()).unproven())
        .containsExactly("bo", "cy");
    assertThat(proven(dealt)).isEqualTo(1);
  }

  @Test
  void anAnswerToAnotherPartyProvesNothingHere() {
    var dealt = committee("elsewhere");
    Answer answer = challenge(cosigner, dealt).answer(sheet(dealt, 2));
    Challenge own = challenge(coordinator, dealt);

    assertRefused(answer, ProblemType.BAD_DRILL, "another party's");
    assertRefused(
        new Answer(own.party(), answer.nonce(), answer.edition(), 2, answer.proofs()),
        ProblemType.BAD_DRILL,
        "does not know");
    assertRefused(
        new Answer(own.party(), own.nonce(), answer.edition(), 2, answer.proofs()),
        ProblemType.BAD_DRILL,
        "proves nothing");
    cosigner.admin.answerDrill(answer.text());
    assertThat(proven(dealt)).isZero();
  }

  @Test
  void aLateAnswerIsRefused() {
    var dealt = committee("late");

    assertRefused(
        aged(challenge(coordinator, dealt), 15).answer(sheet(dealt, 1)),
        ProblemType.BAD_DRILL,
        "expired");
    assertThat(proven(dealt)).isZero();
  }

  @Test
  void nobodyAnswersWithAnothersShare() {
    var dealt = committee("borrowed");
    Answer answer =
        challenge(coordinator, dealt).answer(Sheet.of(dealt.committee(), 2, dealt.shares(1)));

    assertRefused(answer, ProblemType.BAD_DRILL, "bo's share on P-384 fails");
    assertThat(proven(dealt)).isZero();
    assertThat(coordinator.records().getLast())
        .extracting(AuditRecord::action, AuditRecord::outcome)
        .containsExactly("drill.answer", "failed");
  }

  @Test
  void aReshareStartsWithNothingProvenAndOldSheetsProveNothing() {
    var first = committee("reshared");
    Challenge before = challenge(coordinator, first);
    coordinator.admin.answerDrill(before.answer(sheet(first, 1)).text());
    var second = first.reshared(2, "ana", "bo", "di");
    pair.add(second);
    Answer stale = before.answer(sheet(first, 2));

    assertRefused(stale, ProblemType.BAD_SHEET, "stale");
    assertRefused(
        challenge(coordinator, second).answer(Sheet.of(second.committee(), 2, first.shares(2))),
        ProblemType.BAD_DRILL,
        "proves nothing");
    assertThat(proven(second)).isZero();

    coordinator.admin.retireCommittee(first.committee().id());
    assertRefused(stale, ProblemType.UNKNOWN_COMMITTEE, "retired");
  }
}
