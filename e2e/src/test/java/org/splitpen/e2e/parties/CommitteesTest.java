package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.kits.KitList;
import org.splitpen.api.status.Status;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.party.kits.KitFolder;
import org.splitpen.protocol.curve.Curve;

/** The life of a pair's committees, in order. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CommitteesTest extends WithPair {
  private final LocalCommittee ops = committee("ops", Curve.P256);
  private KeyView early;

  private static LocalCommittee committee(String name, Curve curve) {
    return LocalCommittee.of(name, 2, List.of(curve), "ana", "bo", "cy");
  }

  /** Drills have tests of their own. */
  private static List<String> reasons(LocalParty party, KeyView key) {
    return party.admin.status().unrecoverable().stream()
        .filter(it -> it.keys().contains(key.name()))
        .map(Status.Risk::reason)
        .filter(it -> !it.startsWith("too few sheets"))
        .toList();
  }

  private static List<String> committeesOf(Kit kit, KeyView key) {
    var entry =
        kit.entries().stream().filter(it -> it.id().equals(key.id())).findAny().orElseThrow();
    return kit.key(entry).labels().stream().map(it -> kit.committeeOf(it).name()).toList();
  }

  @Test
  @Order(1)
  void aCommitteeThatOnlyTheCoordinatorAddedGetsNoShareOfTheCosigners() {
    early = pair.createKey("early");
    assertThat(reasons(coordinator, early))
        .singleElement()
        .asString()
        .contains("no committee for P-256");

    coordinator.add(ops, false);

    assertThat(assertFails(ProblemType.UNPINNED_COMMITTEE, () -> pair.createKey("late")).detail())
        .contains("the cosigner has not added");
    assertThat(reasons(coordinator, early))
        .singleElement()
        .asString()
        .contains("the other party has not added");
  }

  @Test
  @Order(2)
  void onceBothHaveItAnEarlierKeyGetsBackupsAndKeepsItsEpoch(@TempDir Path dir) {
    cosigner.add(ops, false);

    pair.awaitBoth(early, 1, true);
    assertThat(reasons(cosigner, early)).singleElement().asString().contains("no kit");
    Kit kit = cosigner.exportKit(dir);
    kit.key(kit.entries().getFirst()).verifyProofs();
    assertThat(reasons(cosigner, early)).isEmpty();
    pair.refresh(early);
    assertThat(reasons(cosigner, early)).singleElement().asString().contains("no kit");
    assertFails(ProblemType.STALE_KIT, () -> kit.requireNotOlderThan(cosigner.admin.keys()));
  }

  @Test
  @Order(3)
  void aReshareReplacesItsEpochAndAnOlderOneIsRefused() {
    assertThat(coordinator.add(ops.reshared(3, "ana", "bo", "di", "ed"), false))
        .extracting(CommitteeView::epoch, CommitteeView::threshold, CommitteeView::keys)
        .containsExactly(2, 3, 1L);
    assertFails(ProblemType.BAD_REQUEST, () -> coordinator.add(ops, false));
    assertFails(ProblemType.NAME_TAKEN, () -> coordinator.add(committee("ops", Curve.P256), false));
    assertThat(
            assertFails(
                    ProblemType.NAME_TAKEN,
                    () ->
                        coordinator.add(
                            committee("ops", Curve.P256).reshared(2, "ana", "bo"), false))
                .next())
        .contains("keep their old sheets");
    assertThat(pair.refresh(early).backedUp()).isTrue();
  }

  @Test
  @Order(4)
  void keysMoveToANewCommitteeBeforeTheOldOneCanBeRetired(@TempDir Path dir) {
    pair.add(committee("new", Curve.P256));
    assertThat(assertFails(ProblemType.BAD_REQUEST, () -> pair.createKey("which")).detail())
        .contains("several committees");
    pair.refresh(early);
    assertFails(
        ProblemType.COMMITTEE_IN_USE, () -> cosigner.admin.retireCommittee(ops.committee().id()));

    coordinator.admin.refresh(early.id(), new Refresh("new"));

    for (LocalParty party : List.of(coordinator, cosigner)) {
      party.admin.retireCommittee(ops.committee().id());
      assertThat(committeesOf(party.exportKit(dir), early)).containsExactly("new", "new");
    }
  }

  @Test
  @Order(5)
  void eachPartyMayHaveACommitteeOfItsOwn(@TempDir Path dir) {
    LocalCommittee east = committee("east", Curve.SECP256K1);
    LocalCommittee west = committee("west", Curve.SECP256K1);
    var order = new NewKey("apart", "secp256k1", null, null, null);
    coordinator.add(east, false);
    cosigner.add(west, false);
    cosigner.add(east, true);
    assertFails(ProblemType.UNPINNED_COMMITTEE, () -> coordinator.admin.createKey(order));
    coordinator.add(west, true);

    KeyView key = pair.refresh(coordinator.admin.createKey(order));

    assertThat(committeesOf(coordinator.exportKit(dir), key)).containsExactly("east", "west");
    assertThat(assertFails(ProblemType.UNPINNED_COMMITTEE, () -> cosigner.add(east, false)).next())
        .contains("--for-peer");
    assertThat(
            assertFails(
                    ProblemType.BAD_REQUEST, () -> cosigner.add(west.reshared(2, "x", "y"), true))
                .detail())
        .contains("this party's own committee");
  }

  @Tag("slow")
  @Test
  @Order(6)
  void kitDirFollowsTheKeysAndNeverGoesBack(@TempDir Path dir) throws IOException {
    Path kit = dir.resolve("kit");
    cosigner.edit("# kit-dir: .*", "kit-dir: " + kit);
    Path backup = cosigner.backUpDatabase(dir);
    KeyView key = pair.refresh(pair.createKey("followed"));
    await()
        .until(
            () -> cosigner.admin.keys().stream().allMatch(it -> reasons(cosigner, it).isEmpty()));
    String hash = Kit.open(kit).hash();
    assertThat(Kit.open(kit).entries())
        .filteredOn(it -> it.id().equals(key.id()))
        .singleElement()
        .extracting(KitList.Entry::epoch)
        .isEqualTo(2);

    coordinator.close();
    cosigner.restoreDatabase(backup);

    await().until(() -> cosigner.bean(KitFolder.class).trouble().isPresent());
    assertThat(Kit.open(kit).hash()).isEqualTo(hash);
    coordinator.start();
    await()
        .atMost(Duration.ofSeconds(40))
        .until(() -> cosigner.bean(KitFolder.class).trouble().isEmpty());
  }

  @Test
  @Order(7)
  void noTwoCommitteesShareARecoveryKey() {
    LocalCommittee copy = committee("copy", Curve.P384);
    cosigner.add(copy, false);
    cosigner.sql("update committee set id = 'another', name = 'original' where name = 'copy'");

    assertThat(assertFails(ProblemType.BAD_REQUEST, () -> cosigner.add(copy, true)).detail())
        .contains("copied a recovery key from the committee original");
  }
}
