package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.splitpen.api.Json;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.kit.Kit;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class RefusedRepairTest extends RepairingTrio {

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
    refusal("--holder", "east", to, "west", "exactly two");
    refusal("--holder", "east", to, "west,west", "exactly two");
    refusal("--holder", "east", to, "west,east", "cannot help");
    refusal("--holder", "east", to, "west,south", "--by one of: coordinator, east, west");
    refusal(
        "--holder", "east", trio.west().folder.identityFile(), "west,coordinator", "no new one");
    refusal("--holder", "coordinator", to, "east,west", "coordinator init");
    refusal("--for", "east", to, "a,b", "--kit and --holder");
    desk()
        .run(
            "ceremony",
            "plan",
            "repair",
            dir.resolve("no"),
            "--kit",
            kit,
            "--holder",
            "east",
            "--to",
            to,
            "--by",
            "west,coordinator",
            "--successor",
            "wset=" + to)
        .fails(2, "--successor names wset");
    assertThat(dir.resolve("no")).doesNotExist();
  }

  private void refusal(String option, String lost, Path to, String by, String cause) {
    Path no = dir.resolve("no");
    desk()
        .run("ceremony", "plan", "repair", no, "--kit", kit, option, lost, "--to", to, "--by", by)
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
