package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.Exchange;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Signer;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.audit.Laggards;
import org.splitpen.store.audit.Event;

/** Checkpoints between real parties: across crashes and lies. */
class WitnessTest extends WithPair {
  private Path dir;

  @BeforeEach
  void scratch(@TempDir Path dir) {
    this.dir = dir;
  }

  private static Stub keptOf(String fingerprint, LocalParty keeper) {
    return keeper.store.read(tables -> tables.peerCheckpoints().latestOf(fingerprint)).orElse(null);
  }

  @Test
  void eachPartyKeepsTheOthersLatestCheckpointAndAnIdleOneSignsNone() {
    pair.sign(pair.createKey("witnessed"));
    Stub one = coordinator.store.notary().checkpoint();
    Stub two = cosigner.store.notary().checkpoint();
    pair.exchangeCheckpoints();
    assertThat(keptOf(coordinator.fingerprint(), cosigner)).isEqualTo(one);
    assertThat(keptOf(cosigner.fingerprint(), coordinator)).isEqualTo(two);
    assertThat(cosigner.store.notary().checkpoint()).isEqualTo(two);
    assertThat(Verdicts.of(pair, dir).logs().get(1).keptUntil()).isAfterOrEqualTo(two.time());
  }

  @Test
  void aCleanStopIsSigned() {
    cosigner.restart();
    List<String> lines = Desk.of(cosigner).run("audit", "export").succeeds().lines().toList();
    String stop = lines.stream().filter(it -> it.contains(AuditRecord.STOP)).toList().getLast();
    assertThat(lines.get(lines.indexOf(stop) + 1)).startsWith("{\"checkpoint\"");
  }

  @Test
  void aLogAcrossACrashPassesAndListsWhatWasInFlight() {
    KeyView key = pair.createKey("in flight");
    pair.sign(key);
    coordinator.fuse.blowAfter(1);
    cosigner.wire.delivers = step -> !step.equals("sign request");
    assertThatThrownBy(() -> coordinator.admin.sign(key.id(), new byte[] {0x11}, null))
        .hasMessageContaining("crashed");
    cosigner.wire.mend();
    coordinator.restart();
    cosigner.fuse.blowAfter(0);
    cosigner.restart();
    pair.assertSigns(key);
    assertThat(Verdicts.digests(Verdicts.of(pair, dir), Verdict.Kind.IN_FLIGHT))
        .containsExactly("11");
  }

  @Test
  void aPartThatWasLostOnTheWayIsListed() {
    KeyView key = pair.createKey("lost reply");
    cosigner.wire.delivers = step -> !step.equals("sign reply");
    assertFails(
        ProblemType.PARTY_UNREACHABLE,
        () -> coordinator.admin.sign(key.id(), new byte[] {0x22}, null));
    assertThat(Verdicts.digests(Verdicts.of(pair, dir), Verdict.Kind.ABANDONED))
        .isNotEmpty()
        .containsOnly("22");
  }

  private static Stub stub(Rogue rogue, Stub before, Signer key) {
    return Checkpoint.signed(
            rogue.fingerprint(), before, Instant.now(), List.of(), List.of(), List.of(), key)
        .stub();
  }

  private static Exchange tell(Rogue rogue, Stub held, long after, Stub... own) {
    try (var connection = rogue.profile.connect()) {
      return connection.json(
          "POST",
          Exchange.PATH,
          new Exchange(held, after, List.of(own)),
          Exchange.class,
          Call.within(Duration.ofSeconds(30)));
    }
  }

  @Test
  void checkpointsThatAreForgedOrNoChainAreNotKept() {
    try (var rogue = new Rogue(cosigner)) {
      Stub first = stub(rogue, null, rogue.auditKey);
      Stub second = stub(rogue, first, rogue.auditKey);
      Stub third = stub(rogue, second, rogue.auditKey);
      for (Stub[] lie :
          List.of(
              new Stub[] {stub(rogue, null, ClientKey.generate())},
              new Stub[] {first, third},
              new Stub[] {coordinator.store.notary().checkpoint()})) {
        assertThat(tell(rogue, null, 0, lie).held()).isNull();
        assertThat(cosigner.alarms()).singleElement().asString().contains("rogue", "not a chain");
        cosigner.admin.clearAlarms();
      }
      assertThat(tell(rogue, null, 0, first, second, third).held()).isEqualTo(third);
      assertThat(cosigner.alarms()).isEmpty();
    }
  }

  @Test
  void aCheckpointDatedInTheFutureOrOneOfTooManyIsNotKept() {
    try (var rogue = new Rogue(cosigner)) {
      Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
      Checkpoint promise =
          Checkpoint.signed(
              rogue.fingerprint(), null, tomorrow, List.of(), List.of(), List.of(), rogue.auditKey);
      assertThat(tell(rogue, null, 0, promise.stub()).held()).isNull();
      assertThat(cosigner.alarms()).singleElement().asString().contains("rogue", "in the future");

      Stub[] many = new Stub[Exchange.MOST_CHECKPOINTS + 1];
      for (int i = 0; i < many.length; i++) {
        many[i] = stub(rogue, i == 0 ? null : many[i - 1], rogue.auditKey);
      }
      assertThat(tell(rogue, null, 0, many).held()).isNull();
      assertThat(tell(rogue, null, 7, many[0]).held()).as("a stale answer").isNull();
    }
  }

  @Test
  void aPeerThatSignsOnAndShowsNoCheckpointRaisesAnAlarm() {
    KeyView key = pair.createKey("unwitnessed");
    for (boolean shows : List.of(true, false)) {
      cosigner.wire.delivers = step -> shows || !step.equals("checkpoints request");
      for (int minute = 0; minute <= Laggards.MOST_MINUTES + 1; minute++) {
        pair.sign(key);
        List.of(coordinator, cosigner).forEach(it -> it.store.notary().checkpoint());
        pair.exchangeCheckpoints();
        List.of(coordinator, cosigner).forEach(it -> it.bean(Laggards.class).endMinute());
      }
      for (LocalParty party : List.of(coordinator, cosigner)) {
        assertThat(party.alarms())
            .hasSize(shows ? 0 : 1)
            .allMatch(it -> it.contains("no new audit checkpoint"));
      }
    }
  }

  @Test
  void aPeerThatRewritesItsPastCannotTakeBackWhatItSigned() {
    try (var rogue = new Rogue(cosigner)) {
      Stub first = stub(rogue, null, rogue.auditKey);
      Stub regretted = stub(rogue, first, rogue.auditKey);
      tell(rogue, null, 0, first, regretted);
      for (int i = 0; i < 3; i++) {
        tell(rogue, null, 2, stub(rogue, first, rogue.auditKey));
      }
      assertThat(cosigner.alarms()).singleElement().asString().contains("rogue", "rewritten");
      assertThat(Desk.of(cosigner).run("audit", "export").succeeds())
          .contains(regretted.signature());
    }
  }

  @Test
  void aPeerCannotMakeUpAGap() {
    try (var rogue = new Rogue(cosigner)) {
      var before = new AuditClient(cosigner.admin).state().gaps();
      Stub real = cosigner.store.notary().checkpoint();
      cosigner.store.change(tables -> tables.audit().append(Event.of("ana", "login")));
      Stub later = cosigner.store.notary().checkpoint();
      assertThat(tell(rogue, real, 0).checkpoints()).startsWith(later);
      assertThat(cosigner.alarms()).isEmpty();

      tell(
          rogue,
          new Stub(
              1, real.party(), 999, real.time(), real.previous(), real.content(), real.signature()),
          0);
      assertThat(cosigner.alarms()).singleElement().asString().contains("we never signed");
      assertThat(new AuditClient(cosigner.admin).state().gaps()).isEqualTo(before);
    }
  }
}
