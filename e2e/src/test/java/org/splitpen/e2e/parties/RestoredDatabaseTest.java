package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.KeyView;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.sealing.Run;

class RestoredDatabaseTest extends WithPair {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aPartyThatIsBehindCatchesUpWithTheKeyDisabled(PartyRole role, @TempDir Path dir)
      throws IOException {
    LocalParty party = pair.party(role);
    Path backup = party.backUpDatabase(dir);
    KeyView key = pair.createKey("made after the backup of the " + role);
    party.restoreDatabase(backup);

    await().atMost(PATIENCE).until(() -> party.admin.keyNamed(key.name()).isPresent());
    assertThat(party.alarms())
        .filteredOn(it -> it.contains("was behind"))
        .singleElement()
        .asString()
        .contains(key.name());
    assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key));
    party.admin.setEnabled(key.id(), true);
    pair.assertSigns(key);
  }

  @Test
  void aRunThatTheCoordinatorHasForgottenIsAborted(@TempDir Path dir) throws IOException {
    Path backup = coordinator.backUpDatabase(dir);
    cosigner.wire.delivers = step -> !step.equals("commit request");
    assertFails(ProblemType.PARTY_UNREACHABLE, () -> pair.createKey("forgotten"));
    Run run = cosigner.store.read(tables -> tables.runs().unfinished()).getFirst();
    coordinator.restoreDatabase(backup);

    await()
        .atMost(PATIENCE)
        .until(() ->
            cosigner.store.read(tables -> tables.runs().state(run)).orElseThrow()
                == Runs.State.ABORTED);
    assertThat(cosigner.store.hsm().sealingKeys(""))
        .as("an abort destroys nothing")
        .anyMatch(it -> it.contains(run.key()));
    cosigner.wire.mend();
    assertThat(pair.createKey("forgotten").id()).isNotEqualTo(run.key());
  }
}
