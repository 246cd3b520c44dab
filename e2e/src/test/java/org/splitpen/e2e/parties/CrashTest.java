package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.keys.KeyView;
import org.splitpen.store.sealing.Run;

/** No crash loses a key that was reported as created, or leaves one half made. */
@Tag("slow")
class CrashTest extends WithPair {
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aCrashAtEachStepOfTheCommitLeavesBothPartiesWithTheSameKey(PartyRole role) {
    LocalParty victim = pair.party(role);
    var steps = new ArrayList<String>();
    var finishedAfterwards = new ArrayList<String>();
    for (int step = 0; ; step++) {
      String name = role + " " + step;
      cosigner.wire.delivers = victim.fuse::allows;
      victim.fuse.blowAfter(step);
      Optional<KeyView> reported = tryToCreate(name);
      if (!victim.fuse.isBlown()) {
        break;
      }
      steps.add(victim.fuse.blownAt());
      victim.restart();

      Optional<KeyView> second = tryToCreate(name);
      KeyView key = coordinator.admin.keyNamed(name).orElseThrow();
      assertThat(cosigner.admin.keyNamed(name).orElseThrow())
          .extracting(KeyView::id, KeyView::publicKey, KeyView::enabled)
          .containsExactly(key.id(), key.publicKey(), true);
      pair.assertSigns(key);
      if (reported.isPresent()) {
        assertThat(key).isEqualTo(reported.get());
        break;
      }
      if (second.isEmpty()) {
        finishedAfterwards.add(name);
      }
    }
    assertThat(steps)
        .containsSubsequence(
            "begin request",
            "createSealingKey",
            "encrypt",
            "submit",
            "commit request",
            "commit reply");
    assertThat(finishedAfterwards).as("crashes past the commit point").isNotEmpty();
    for (LocalParty party : List.of(coordinator, cosigner)) {
      assertThat(party.store.<List<Run>>read(tables -> tables.runs().unfinished())).isEmpty();
      assertThat(party.alarms()).isEmpty();
    }
  }

  private Optional<KeyView> tryToCreate(String name) {
    try {
      return Optional.of(pair.createKey(name));
    } catch (Problem _) {
      return Optional.empty();
    }
  }
}
