package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.Duration;
import org.splitpen.api.identity.Signer;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.Exchange;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.keys.KeyView;
import org.splitpen.store.audit.Event;

/** Checkpoints between real parties: across crashes, restores and lies. */
class WitnessTest extends WithPair {
  private Path dir;

  @BeforeEach
  void scratch(@TempDir Path dir) {
    this.dir = dir;
  }

  private Verdict verifyBoth() {
    var command = new ArrayList<Object>(List.of("audit", "verify", "--json"));
    for (LocalParty party : List.of(coordinator, cosigner)) {
      Path file = dir.resolve(party.role + ".jsonl");
      Desk.of(party).run("audit", "export", "--out", file).succeeds();
      command.addAll(List.of(file, "--identity", party.folder.identityFile()));
    }
    return Json.MAPPER.readValue(Desk.of(cosigner).run(command.toArray()).succeeds(), Verdict.class);
  }

  private static Stream<String> digests(Verdict verdict, Verdict.Kind kind) {
    return verdict.findings().stream()
        .filter(it -> it.kind() == kind)
        .flatMap(it -> it.earliest().stream())
        .map(it -> it.records().getFirst().digest());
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
    assertThat(verifyBoth().logs().get(1).keptUntil()).isAfterOrEqualTo(two.time());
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
    assertThat(digests(verifyBoth(), Verdict.Kind.IN_FLIGHT)).containsExactly("11");
  }

  @Test
  void aPartThatWasLostOnTheWayIsListed() {
    KeyView key = pair.createKey("lost reply");
    cosigner.wire.delivers = step -> !step.equals("sign reply");
    assertFails(
        ProblemType.PARTY_UNREACHABLE,
        () -> coordinator.admin.sign(key.id(), new byte[] {0x22}, null));
    assertThat(digests(verifyBoth(), Verdict.Kind.ABANDONED)).isNotEmpty().containsOnly("22");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aRestoredPartyLearnsOfItsGapFromItsPeer(PartyRole role) throws IOException {
    LocalParty party = pair.party(role);
    LocalParty peer = party == coordinator ? cosigner : coordinator;
    KeyView key = pair.createKey("restored at the " + role);
    Path backup = party.backUpDatabase(dir);
    coordinator.admin.sign(key.id(), new byte[] {0x33, (byte) role.toString().length()}, null);
    Stub lost = party.store.notary().checkpoint();
    pair.exchangeCheckpoints();
    party.restoreDatabase(backup);
    pair.exchangeCheckpoints();
    pair.exchangeCheckpoints();

    assertThat(party.alarms()).singleElement().asString().contains("has a gap");
    assertThat(peer.alarms()).singleElement().asString().contains("no longer has an audit");
    var gaps = new AuditClient(party.admin).state().gaps();
    assertThat(gaps).singleElement().returns(lost.number(), it -> it.checkpoint());
    pair.assertSigns(key);
    Verdict verdict = verifyBoth();
    assertThat(verdict.logs().get(party == coordinator ? 0 : 1).gaps()).isEqualTo(gaps);
    assertThat(digests(verdict, Verdict.Kind.IN_GAP))
        .contains("33%02x".formatted(role.toString().length()));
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
  void aPeerThatRewritesItsPastCannotTakeBackWhatItSigned() {
    try (var rogue = new Rogue(cosigner)) {
      Stub first = stub(rogue, null, rogue.auditKey);
      Stub regretted = stub(rogue, first, rogue.auditKey);
      tell(rogue, null, 0, first, regretted);
      for (int i = 0; i < 3; i++) {
        tell(rogue, null, 2, stub(rogue, first, rogue.auditKey));
      }
      assertThat(cosigner.alarms()).singleElement().asString().contains("rogue", "rewritten");
      assertThat(Desk.of(cosigner).run("audit", "export").succeeds()).contains(regretted.signature());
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
          new Stub(1, real.party(), 999, real.time(), real.previous(), real.content(), real.signature()),
          0);
      assertThat(cosigner.alarms()).singleElement().asString().contains("we never signed");
      assertThat(new AuditClient(cosigner.admin).state().gaps()).isEqualTo(before);
    }
  }
}
