package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.kits.KitReceipt;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;

class HolderRepairTest extends RepairingTrio {
  @Test
  void twoHoldersRepairACosignerWithNoCommitteeWhileTheKeysGoOnSigning() throws IOException {
    repairEast("feldman", null);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"hash", "pedersen"})
  void keysThatAreBackedUpAreRepairedUnderEveryScheme(String scheme) throws IOException {
    repairEast(scheme, LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy"));
  }

  private void repairEast(String scheme, LocalCommittee committee) throws IOException {
    if (committee != null) {
      trio.all().forEach(it -> it.add(committee, false));
    }
    // East has another index in each.
    var keys =
        List.of(trio.createKey("web", "east", "west"), trio.createKey("mail", "west", "east"));
    KeyView web = keys.getFirst();
    trio.createKey("narrow", "west");
    loseEast();
    pinAtCoordinator();
    pinAtWest();
    pinAtWest();
    assertThat(trio.signs(web)).isEqualTo("west");
    trio.coordinator().restart();

    hold(plan("fix", "EAST", "west,coordinator", scheme), fresh, trio.west(), trio.coordinator());

    trio = new LocalTrio(trio.coordinator(), fresh, trio.west());
    assertThat(fresh.admin.keys()).extracting(KeyView::name).containsOnly("web", "mail");
    assertThat(fresh.admin.keys()).noneMatch(KeyView::enabled);
    LocalTrio.pin(fresh, trio.west());
    if (committee != null) {
      fresh.add(committee, false);
    }
    keys.forEach(key -> awaitEpoch(2, key, fresh, trio.west(), trio.coordinator()));
    assertThat(fresh.held(web).backedUp()).isEqualTo(committee != null);
    // A key that has only arrived there is no refusal.
    assertThat(trio.signs(web)).isEqualTo("west");
    assertThat(trio.west().records())
        .filteredOn(it -> it.action().equals("key.repair"))
        .extracting(AuditRecord::keyName)
        .containsExactlyInAnyOrder("web", "mail");
    trio.all().forEach(party -> assertThat(party.alarms()).isEmpty());

    Desk.of(fresh).run("key", "enable", "--all", "--yes").succeeds();
    trio.west().close();
    keys.forEach(key ->
        await()
            .atMost(Duration.ofSeconds(20))
            .ignoreExceptions()
            .until(() -> trio.signs(key).equals("north")));
  }

  @Tag("slow")
  @Test
  void twoCosignersRepairTheCoordinator() throws IOException {
    KeyView key = trio.createKey("web", "east", "west");
    // West misses a refresh, and only the new coordinator can bring it that commit.
    trio.west().wire.delivers = step -> !step.equals("commit request");
    trio.coordinator().admin.refresh(key.id(), new Refresh(null));
    Desk.of(trio.east()).run("kit", "export", "--out", kit).succeeds();
    trio.coordinator().close();
    trio.west().wire.mend();
    fresh = LocalTrio.named(PartyRole.COORDINATOR, "hub", dir).start();
    for (LocalParty cosigner : List.of(trio.east(), trio.west())) {
      var again = new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, true);
      fresh.admin.pair(new Pairing(cosigner.admin.invite(again).invitation(), null, true));
    }

    awaitEpoch(2, key, trio.west());
    hold(plan("fix", "coordinator", "east,west", "feldman"), trio.east(), trio.west(), fresh);

    trio = new LocalTrio(fresh, trio.east(), trio.west());
    fresh.admin.setEnabled(key.id(), true);
    awaitEpoch(3, key, fresh, trio.east(), trio.west());
    assertThat(trio.signs(key)).isIn("east", "west");
    assertThat(fresh.alarms()).isEmpty();
  }

  @Tag("slow")
  @Test
  void aRepairedMachineHelpsToRepairTheNextBeforeAnyRefresh() throws IOException {
    KeyView key = trio.createKey("web", "east", "west");
    loseEast();
    pinAtCoordinator();
    pinAtWest();
    hold(
        plan("first", "east", "coordinator,west", "feldman"),
        fresh,
        trio.west(),
        trio.coordinator());
    trio.west().close();

    try (var south = LocalTrio.named(PartyRole.COSIGNER, "south", dir).start()) {
      trio.coordinator()
          .admin
          .pair(new Pairing(south.invite("coordinator", Role.COORDINATOR, null), "west", true));
      Desk.of(fresh)
          .run("holder", "add", south.folder.identityFile(), "--replace", "west", "--yes")
          .succeeds();
      Path second = dir.resolve("second");
      Desk.of(fresh)
          .run(
              "ceremony",
              "plan",
              "repair",
              second,
              "--kit",
              kit,
              "--holder",
              "west",
              "--to",
              south.folder.identityFile(),
              "--by",
              "coordinator,east",
              "--successor",
              "east=" + fresh.folder.identityFile())
          .succeeds();
      hold(second, south, fresh, trio.coordinator());
      Desk.of(south)
          .run("holder", "add", fresh.folder.identityFile(), "--replace", "east", "--yes")
          .succeeds();
      south.admin.setEnabled(key.id(), true);

      awaitEpoch(2, key, south, fresh, trio.coordinator());
      await()
          .atMost(Duration.ofSeconds(20))
          .ignoreExceptions()
          .until(() -> new LocalTrio(trio.coordinator(), fresh, south).signs(key).equals("south"));
    }
  }

  @Test
  void aKitGainsAKeysBackupsAndNeverGivesThemUp() throws IOException {
    KeyView key = trio.createKey("web", "east", "west");
    LocalParty west = trio.west();
    Path before = west.backUpDatabase(dir);
    assertThat(desk().run("kit", "export", "--out", kit).err()).contains("WITHOUT a backup");
    var bare = Kit.open(kit).entries();
    var committee = LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy");
    trio.all().forEach(it -> it.add(committee, false));
    await().atMost(Duration.ofSeconds(60)).until(() -> west.held(key).backedUp());

    west.admin.confirmKit(new KitReceipt(bare));
    assertThat(desk().run("status").out()).contains("no kit exported here");
    desk().run("kit", "export", "--out", kit).succeeds();
    assertThat(desk().run("kit", "verify", kit).err()).doesNotContain("WITHOUT");

    trio.coordinator().close();
    west.restoreDatabase(before);
    desk().run("kit", "export", "--out", kit).fails(1, "that this party lacks");
  }
}
