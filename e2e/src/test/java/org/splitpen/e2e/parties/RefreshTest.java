package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.KeyView;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Relay;

class RefreshTest extends WithPair {
  @BeforeAll
  void addCommittee() {
    pair.add(LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy"));
  }

  @Test
  void signingGoesOnWhileTheSharesChange() throws Exception {
    KeyView key = pair.createKey("busy");
    var refreshing = new AtomicBoolean(true);

    List<Object> results =
        LocalPair.atOnce(
            4,
            caller -> {
              int count = 0;
              if (caller == 0) {
                try {
                  for (; count < 4; count++) {
                    pair.refresh(key);
                  }
                } finally {
                  refreshing.set(false);
                }
              }
              for (; refreshing.get(); count++) {
                pair.assertSigns(key);
              }
              return count;
            });

    assertThat(results).allMatch(it -> it instanceof Integer count && count > 0);
    for (LocalParty party : List.of(coordinator, cosigner)) {
      assertThat(party.held(key))
          .extracting(KeyView::epoch, KeyView::publicKey, KeyView::backedUp)
          .containsExactly(5L, key.publicKey(), true);
      assertThat(party.sealingKeys(key)).containsExactly("5.1");
      assertThat(party.alarms()).isEmpty();
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aCrashAtEachStepLeavesAKeyThatSignsAndCanBeRefreshed(PartyRole role) {
    LocalParty victim = pair.party(role);
    KeyView key = pair.createKey("crashing " + role);
    var steps = new ArrayList<String>();
    // The steps before these store nothing but the run's number.
    Set<String> early = Set.of("highest", "begin", "round");
    for (int step = 0; ; step++) {
      cosigner.wire.delivers =
          it -> early.contains(it.substring(0, it.indexOf(' '))) || victim.fuse.allows(it);
      victim.fuse.blowAfter(step);
      var _ = catchThrowable(() -> pair.refresh(key));
      if (!victim.fuse.isBlown()) {
        break;
      }
      steps.add(victim.fuse.blownAt());
      victim.restart();

      KeyView after = pair.refresh(key);

      assertThat(cosigner.held(key).epoch()).isEqualTo(after.epoch());
      assertThat(List.of(coordinator.sealingKeys(key), cosigner.sealingKeys(key)))
          .allMatch(it -> it.size() == 1);
    }
    victim.fuse.replace();
    pair.assertSigns(key);
    assertThat(steps)
        .containsSubsequence("createSealingKey", "submit", "commit request", "destroy");
    assertThat(victim.alarms()).isEmpty();
  }

  @Test
  void anOldShareThatACrashLeftBehindIsDestroyedAtTheNextStart() {
    KeyView key = pair.refresh(pair.createKey("left behind"));
    String current =
        cosigner.store.hsm().sealingKeys("").stream()
            .filter(it -> it.contains(key.id()))
            .findAny()
            .orElseThrow();
    cosigner.store.hsm().createSealingKey(current.replace("/2.1", "/1.1"));

    cosigner.restart();

    await().until(() -> cosigner.sealingKeys(key).equals(List.of("2.1")));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aDatabaseFromBeforeARefreshCatchesUpWithEveryBackup(PartyRole role, @TempDir Path dir)
      throws IOException {
    LocalParty party = pair.party(role);
    KeyView key = pair.createKey("restored at the " + role);
    Path backup = party.backUpDatabase(dir);
    pair.refresh(pair.refresh(key));

    party.restoreDatabase(backup);

    pair.awaitBoth(key, 3, true);
    pair.assertSigns(key);
    assertThat(party.alarms())
        .filteredOn(it -> it.contains("was behind"))
        .singleElement()
        .asString()
        .contains("epoch 3");
    Kit kit = party.exportKit(dir.resolve("kit"));
    kit.key(kit.entries().stream().filter(it -> it.id().equals(key.id())).findAny().orElseThrow())
        .verifyProofs();
  }

  @Test
  void aCoordinatorThatForgotAnAttemptStartsAboveIt(@TempDir Path dir) throws IOException {
    KeyView key = pair.createKey("forgotten attempt");
    Path backup = coordinator.backUpDatabase(dir);
    cosigner.wire.delivers = step -> !step.equals("round request");
    assertFails(ProblemType.PARTY_UNREACHABLE, () -> pair.refresh(key));
    cosigner.wire.mend();
    coordinator.restoreDatabase(backup);

    pair.refresh(key);

    assertThat(cosigner.sealingKeys(key)).containsExactly("2.2");
  }

  @Test
  void aScheduleRefreshesTheKeysThatAreOldEnough() throws IOException {
    KeyView young = pair.createKey("young");
    KeyView old = pair.createKey("old");
    cosigner.admin.setEnabled(old.id(), false);
    coordinator.sql(
        "update signing_key set made = ? where id = ?",
        Instant.now().minus(Duration.ofDays(31)),
        old.id());
    coordinator.edit("# refresh-days: 30", "refresh-days: 30");

    coordinator.restart();

    pair.awaitBoth(old, 2, true);
    assertThat(coordinator.held(young).epoch()).isOne();
    assertThat(cosigner.held(old).enabled())
        .as("a refresh starts no key that was stopped")
        .isFalse();
  }

  @Test
  void aCosignersBadBackupStopsTheRefreshAndIsCountedAgainstIt() {
    KeyView key = pair.createKey("bad backup");
    cosigner.wire.replies =
        (_, reply) -> reply.length > Relay.MAX_MESSAGE_BYTES ? Wire.lastBitFlipped(reply) : reply;

    assertThat(assertFails(ProblemType.PEER_FAULT, () -> pair.refresh(key)).detail())
        .contains("the cosigner broke", "backup");

    assertThat(coordinator.sealingKeys(key)).containsExactly("1.1");
  }
}
