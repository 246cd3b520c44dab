package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.Destruction;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;

class DeletionTest extends WithPair {
  @BeforeAll
  void addCommittee() {
    pair.add(LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo"));
  }

  private static void after(Duration time, LocalParty party) {
    party.bean(Destruction.class).sweep(Instant.now().plus(time));
  }

  private static void destroy(KeyView key, LocalParty party) {
    party.admin.deleteKey(key.id());
    after(Duration.ofDays(7), party);
  }

  @Test
  void aKeyStopsAtOnceAndCanBeTakenBackForSevenDays() {
    KeyView key = pair.createKey("regretted");
    Desk desk = Desk.of(coordinator);
    desk.run("key", "delete", "regretted").fails(2, "--yes");
    pair.assertSigns(key);

    desk.run("key", "delete", "regretted", "--yes").succeeds();

    assertThat(assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key)).detail())
        .contains("will be deleted");
    desk.run("key", "create", "regretted", "--if-missing").fails(1, "keeps its name until");
    desk.run("key", "enable", "--all").succeeds();
    assertThat(desk.run("status").succeeds()).containsPattern("deleting +regretted");
    after(Duration.ofDays(7).minusMinutes(1), coordinator);
    desk.run("key", "enable", "regretted").succeeds();
    after(Duration.ofDays(8), coordinator);
    pair.assertSigns(pair.refresh(key));
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void eachPartyDestroysItsOwnShareAndThePeerDoesNotBringItBack(PartyRole role) {
    KeyView key = pair.createKey("gone at the " + role);
    LocalParty first = pair.party(role);
    LocalParty second = first == coordinator ? cosigner : coordinator;

    destroy(key, first);
    // Making a key has the parties compare theirs.
    pair.assertSigns(pair.createKey("made after the " + role));

    assertThat(first.sealingKeys(key)).isEmpty();
    assertThat(first.admin.keyNamed(key.name())).isEmpty();
    assertThat(first.records())
        .filteredOn(it -> key.id().equals(it.key()))
        .extracting(AuditRecord::action)
        .endsWith("key.delete", "key.destroy");
    assertThat(cosigner.records())
        .noneMatch(it -> key.id().equals(it.key()) && !it.outcome().equals("done"));
    assertThat(second.sealingKeys(key)).hasSize(1);
    assertFails(
        first == cosigner ? ProblemType.KEY_DISABLED : ProblemType.UNKNOWN_KEY,
        () -> pair.sign(key));

    destroy(key, second);
    pair.assertSigns(pair.createKey(key.name()));
  }

  @Test
  void aDeletionThatCameDueUnwatchedIsPutOffWithAnAlarm() {
    KeyView key = pair.createKey("overslept");
    coordinator.admin.deleteKey(key.id());
    Destruction destruction = coordinator.bean(Destruction.class);
    Instant jumped = Instant.now().plus(Duration.ofDays(30));

    // The server's own sweeps, at the true time, would look like more jumps.
    synchronized (destruction) {
      for (int hours = 0; hours < 36; hours++) {
        destruction.watch(jumped.plus(Duration.ofHours(hours)));
      }
      assertThat(coordinator.sealingKeys(key)).hasSize(1);
      destruction.watch(jumped.plus(Duration.ofHours(36)));
    }
    assertThat(coordinator.sealingKeys(key)).isEmpty();
    assertThat(coordinator.alarms()).anyMatch(it -> it.contains("overslept came due"));
  }

  @Test
  void aDeletionThatARestoreBringsBackUnderARunningPartyIsPutOff() {
    KeyView key = pair.createKey("called off");
    Destruction destruction = coordinator.bean(Destruction.class);
    synchronized (destruction) {
      destruction.watch(Instant.now());
      coordinator.sql("update signing_key set delete_at = 1 where id = ?", key.id());
      destruction.watch(Instant.now());
    }

    assertThat(coordinator.sealingKeys(key)).hasSize(1);
    assertThat(coordinator.alarms()).anyMatch(it -> it.contains("called off came due"));
    coordinator.admin.setEnabled(key.id(), true);
  }

  @Test
  void aCommitIsRefusedEvenBeforeTheHsmHasDestroyedTheShare() {
    KeyView key = pair.createKey("half gone");
    Key held = cosigner.store.read(tables -> tables.keys().find(key.id())).orElseThrow();
    Commit commit = cosigner.store.read(tables -> Stored.commit(tables, held.run())).orElseThrow();
    cosigner.store.change(tables -> tables.deletions().erase(held));

    assertFails(
        ProblemType.KEY_DISABLED,
        () -> cosigner.bean(TwoPhase.class).take(commit, Event.of("test", "commit")));

    after(Duration.ZERO, cosigner);
    assertThat(cosigner.sealingKeys(key)).isEmpty();
  }

  @Test
  void aKitGivesADeletedKeyUpAndAnInvitationOutlivesIt(@TempDir Path kit) {
    KeyView key = pair.createKey("exported");
    String invitation = coordinator.invite("late", Role.SIGNER, null, key.id());
    coordinator.admin.deleteKey(key.id());
    assertThat(coordinator.exportKit(kit).entries()).anyMatch(it -> it.id().equals(key.id()));

    destroy(key, coordinator);

    assertThat(coordinator.exportKit(kit).entries()).noneMatch(it -> it.id().equals(key.id()));
    assertThat(kit.resolve("keys", key.id() + ".json")).doesNotExist();
    try (var late = new PartyClient(LocalParty.join(invitation))) {
      assertThat(late.keys()).isEmpty();
    }
  }
}
