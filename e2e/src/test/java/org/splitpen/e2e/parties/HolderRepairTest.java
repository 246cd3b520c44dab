package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.kits.KitReceipt;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class HolderRepairTest {
  @TempDir private Path dir;
  private LocalTrio trio;
  private LocalParty fresh;
  private Path kit;

  @BeforeEach
  void start() throws IOException {
    trio = LocalTrio.start(dir);
    kit = dir.resolve("kit");
  }

  @AfterEach
  void stop() {
    try (var _ = fresh) {
      trio.close();
    }
  }

  private Desk desk() {
    return Desk.of(trio.west());
  }

  private Path plan(String name, String lost, String by, String scheme) {
    Path folder = dir.resolve(name);
    desk()
        .run(
            "ceremony",
            "plan",
            "repair",
            folder,
            "--kit",
            kit,
            "--holder",
            lost,
            "--to",
            fresh.folder.identityFile(),
            "--by",
            by,
            "--commitment",
            scheme)
        .succeeds();
    return folder;
  }

  /** With the party stopped, since SoftHSM gives one process one login. */
  private Desk.Ended next(Path folder, LocalParty party) {
    String words = CeremonyFolder.open(folder, Disk.DURABLE).plan().words();
    party.close();
    return desk().run("ceremony", "next", folder, "--dir", party.folder.root(), "--words", words);
  }

  private void hold(Path folder, LocalParty... everyone) {
    for (int round = 0; round < 4; round++) {
      for (LocalParty party : everyone) {
        next(folder, party).succeeds();
      }
    }
    assertThat(desk().run("ceremony", "verify", folder).succeeds())
        .contains("finished, and verified");
    for (LocalParty party : everyone) {
      assertThat(party.folder.root().resolve("ceremonies"))
          .isDirectoryNotContaining("glob:**.sealed");
      party.start();
    }
  }

  private void loseEast() throws IOException {
    Desk.of(trio.coordinator()).run("kit", "export", "--out", kit).succeeds();
    trio.east().close();
    fresh = LocalTrio.named(PartyRole.COSIGNER, "north", dir).start();
  }

  private void pinAtCoordinator() {
    trio.coordinator()
        .admin
        .pair(new Pairing(fresh.invite("coordinator", Role.COORDINATOR, null), "east", true));
  }

  private void pinAtWest() {
    desk()
        .run("holder", "add", fresh.folder.identityFile(), "--replace", "east", "--yes")
        .succeeds();
  }

  private static void awaitEpoch(int epoch, KeyView key, LocalParty... parties) {
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> List.of(parties).stream().allMatch(it -> it.held(key).epoch() == epoch));
  }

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

  /** The organiser is the coordinator, which with the new machine would have the key. */
  @Test
  void aHelperSendsNothingThatItsOwnRecordsAndPinsDoNotBearOut() throws IOException {
    KeyView key = trio.createKey("web", "east", "west");
    trio.createKey("narrow", "east");
    Path old = dir.resolve("old-kit");
    desk().run("kit", "export", "--out", old).succeeds();
    trio.coordinator().admin.refresh(key.id(), new Refresh(null));
    loseEast();
    pinAtCoordinator();
    Path honest = plan("honest", "east", "coordinator,west", "feldman");
    LocalParty west = trio.west();

    var lost = Json.MAPPER.readTree(trio.east().folder.identityFile());
    desk()
        .run(
            "ceremony",
            "next",
            forged(honest, "to-the-lost", it -> it.set("target", lost)),
            "--dir",
            west.folder.root())
        .fails(1, "not to a new machine");
    next(honest, west).fails(3, "not pinned here in place of east", "holder add");
    west.start();
    LocalTrio.pin(west, fresh);
    next(honest, west).fails(3, "not pinned here in place of east");
    west.start();
    desk()
        .run("holder", "add", fresh.folder.identityFile(), "--replace", "east", "--yes")
        .succeeds();

    desk()
        .run(
            "ceremony",
            "next",
            forged(honest, "zero", it -> indices(it).set(2, 0)),
            "--dir",
            west.folder.root())
        .fails(1, "does not describe keys");
    next(forged(honest, "swapped", it -> indices(it).set(0, 2).set(2, 1)), west)
        .fails(3, "helper coordinator is not pinned here as that holder");
    next(forged(honest, "someone-else", it -> shares(it).put("holder", "0".repeat(64))), west)
        .fails(3, "not pinned here in place of");
    Path renamed = forged(honest, "renamed", it -> sharing(it).put("name", "harmless"));
    next(renamed, west).fails(1, "does not hold the key harmless");
    next(renamed, fresh).fails(1, "the plan and its kit disagree");
    kit = old;
    next(plan("stale", "east", "coordinator,west", "feldman"), west)
        .fails(1, "at epoch 1", "export a new kit");
    assertThat(dir).isDirectoryNotContaining(it -> Files.exists(it.resolve("messages")));

    next(honest, west).succeeds();
    next(honest, fresh).succeeds();
    next(honest, trio.coordinator()).succeeds();
    west.start();
    desk().run("holder", "remove", "east").succeeds();
    next(honest, west).fails(3, "not pinned here in place of east");
    assertThat(honest.resolve("messages"))
        .isDirectoryNotContaining("glob:**/{masks,sum}-helper-2.json");
  }

  @Test
  void aPlanNamesTwoOtherHoldersAndANewMachine() throws IOException {
    trio.createKey("web", "east", "west");
    loseEast();
    Path to = fresh.folder.identityFile();
    refusal("east", to, "west", "exactly two");
    refusal("east", to, "west,west", "exactly two");
    refusal("east", to, "west,east", "cannot help");
    refusal("east", to, "west,south", "--by one of: coordinator, east, west");
    refusal("east", trio.west().folder.identityFile(), "west,coordinator", "no new one");
    refusal("coordinator", to, "east,west", "coordinator init");
    desk()
        .run(
            "ceremony",
            "plan",
            "repair",
            dir.resolve("no"),
            "--kit",
            kit,
            "--for",
            "east",
            "--to",
            to,
            "--by",
            "a,b")
        .fails(2, "--kit and --holder");
    assertThat(dir.resolve("no")).doesNotExist();
  }

  private void refusal(String lost, Path to, String by, String cause) {
    desk()
        .run(
            "ceremony",
            "plan",
            "repair",
            dir.resolve("no"),
            "--kit",
            kit,
            "--holder",
            lost,
            "--to",
            to,
            "--by",
            by)
        .fails(2, cause);
  }

  private Path forged(Path honest, String name, Consumer<ObjectNode> change) throws IOException {
    Path folder = Files.createDirectory(dir.resolve(name));
    var plan = Json.MAPPER.readTree(honest.resolve("plan.json")).asObject();
    change.accept(plan.put("id", Fingerprint.of(name.getBytes(UTF_8)).substring(0, 32)));
    Files.write(folder.resolve("plan.json"), Json.pretty(plan));
    Kit.open(kit).copyTo(CeremonyFolder.kitIn(folder));
    return folder;
  }

  private static ObjectNode shares(ObjectNode plan) {
    return plan.at("/repair/shares").asObject();
  }

  private static ObjectNode sharing(ObjectNode plan) {
    return shares(plan).at("/keys/0").asObject();
  }

  private static ArrayNode indices(ObjectNode plan) {
    return sharing(plan).get("indices").asArray();
  }
}
