package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.peers.PeerView;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;

/** What the parties do around a restore. The ceremony's own tests are in its module. */
class LostPartyTest {
  private final LocalCommittee ops =
      LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy");
  private final Restoring restoring = new Restoring(ops);
  @TempDir Path dir;
  private LocalPair pair;
  private KeyView key;

  @BeforeEach
  void start() throws IOException {
    pair = LocalPair.start(dir);
    pair.add(ops);
    key = pair.createKey("web");
  }

  @AfterEach
  void stop() {
    pair.close();
  }

  private LocalParty survivorOf(PartyRole lost) {
    return lost == PartyRole.COORDINATOR ? pair.cosigner() : pair.coordinator();
  }

  private LocalParty replace(PartyRole role, Kit kit) throws Exception {
    pair = restoring.replace(pair, role, kit, dir.resolve("new-" + role));
    return pair.party(role);
  }

  private void pairAgain() {
    Restoring.pairAgain(pair);
  }

  /** Each row loses a party when one message of a refresh is lost, and gives the epoch restored. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "COORDINATOR, commit request, 1",
    "COORDINATOR, commit reply, 2",
    "COSIGNER, prepare reply, 1",
    "COSIGNER, commit request, 2"
  })
  void aLossInTheMiddleOfARefresh(PartyRole role, String lostMessage, int epoch) throws Exception {
    var cut = new AtomicBoolean();
    pair.cosigner().wire.delivers =
        step -> {
          cut.compareAndSet(false, step.equals(lostMessage));
          return !cut.get();
        };
    assertFails(ProblemType.PARTY_UNREACHABLE, () -> pair.refresh(key));
    pair.party(role).close();
    pair.cosigner().wire.mend();
    Kit kit = survivorOf(role).exportKit(dir.resolve("kit"));
    assertThat(kit.entries().getFirst().epoch()).isEqualTo(epoch);

    LocalParty fresh = replace(role, kit);
    assertThat(fresh.admin.peers()).as("a kit brings no pins").isEmpty();
    assertThat(fresh.admin.committees()).isEmpty();
    pairAgain();

    assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key));
    fresh.admin.setEnabled(key.id(), true);
    pair.assertSigns(key);
    assertThat(fresh.admin.status().awaitingRefresh()).containsExactly("web");
    fresh.add(ops, false);
    pair.awaitBoth(key, epoch + 1, true);
    pair.assertSigns(key);
    for (LocalParty party : List.of(pair.coordinator(), pair.cosigner())) {
      assertThat(party.sealingKeys(key)).hasSize(1);
      assertThat(party.admin.status().awaitingRefresh()).isEmpty();
    }
  }

  @Tag("slow")
  @Test
  void anImportedKeyIsMarkedInAKitAndAfterARestore() throws Exception {
    new OpensslCa(dir).run("openssl ecparam -genkey -name prime256v1 -out old.key");
    Path identity = pair.cosigner().folder.identityFile();
    Desk.of(pair.coordinator())
        .run("key", "import", "old", dir.resolve("old.key"), "--cosigner-identity", identity)
        .succeeds();
    KeyView old = pair.coordinator().admin.keyNamed("old").orElseThrow();
    Kit kit = pair.cosigner().exportKit(dir.resolve("kit"));

    LocalParty fresh = replace(PartyRole.COORDINATOR, kit);
    assertThat(List.of(fresh.held(old).imported(), fresh.held(key).imported()))
        .containsExactly(true, false);
    fresh.add(ops, false);
    pairAgain();
    pair.awaitBoth(old, 2, true);
    fresh.admin.setEnabled(old.id(), true);

    pair.assertSigns(old);
    assertThat(List.of(fresh.held(old), pair.cosigner().held(old))).allMatch(KeyView::imported);
    Path file = dir.resolve("kit/keys/" + old.id() + ".json");
    Files.writeString(file, Files.readString(file).replaceFirst("\"imported\" ?: true,", ""));
    Desk.of(fresh).run("kit", "verify", dir.resolve("kit")).fails(1, "it was changed");
  }

  @Tag("slow")
  @Test
  void aLostCoordinatorsOwnKitCarriesACommitThatTheSurvivorNeverGot() throws Exception {
    pair.cosigner().wire.delivers = step -> !step.equals("commit request");
    assertFails(ProblemType.PARTY_UNREACHABLE, () -> pair.refresh(key));
    LocalParty fresh =
        replace(PartyRole.COORDINATOR, pair.coordinator().exportKit(dir.resolve("kit")));
    pair.cosigner().wire.mend();

    fresh.add(ops, false);
    pairAgain();

    pair.awaitBoth(key, 3, true);
    fresh.admin.setEnabled(key.id(), true);
    pair.assertSigns(key);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void aStaleKitRaisesAnAlarmAndANewOneMendsIt(PartyRole role) throws Exception {
    Kit stale = pair.party(role).exportKit(dir.resolve("stale"));
    pair.refresh(key);
    LocalParty fresh = replace(role, stale);
    fresh.add(ops, false);

    pairAgain();

    assertThat(fresh.alarms())
        .singleElement()
        .asString()
        .contains("no share of a key's newest epoch", "export a new kit")
        .doesNotContain("web");
    fresh.admin.setEnabled(key.id(), true);
    assertThat(pair.coordinator().page("")).contains("hold different epochs");
    assertThat(survivorOf(role).admin.peers())
        .singleElement()
        .extracting(PeerView::faults)
        .isEqualTo(0);
    fresh.close();
    restoring.restore(
        fresh, survivorOf(role).exportKit(dir.resolve("new")), Restoring.holderOf(role));
    fresh.start().admin.setEnabled(key.id(), true);
    pair.awaitBoth(key, 3, true);
    pair.assertSigns(key);
  }

  @Test
  void noMachineEndsUpWithBothSharesOrInTheWrongRole() throws Exception {
    Kit kit = pair.coordinator().exportKit(dir.resolve("kit"));
    pair.cosigner().close();
    assertFails(ProblemType.UNPINNED_HOLDER, () -> restoring.restore(pair.cosigner(), kit, 1));
    LocalParty other = LocalParty.init(PartyRole.COSIGNER, dir.resolve("other"));
    assertFails(ProblemType.UNPINNED_HOLDER, () -> restoring.restore(other, kit, 1));

    pair.cosigner().start();
    assertThat(
            assertFails(
                    ProblemType.UNKNOWN_PEER,
                    () ->
                        pair.cosigner()
                            .admin
                            .invite(
                                new NewInvitation(
                                    "mistyped", Role.COORDINATOR, null, null, null, null, true)))
                .next())
        .endsWith("coordinator");
  }

  @Test
  void noCosignerTakesOverTheKeysOfANamesake() throws Exception {
    try (LocalParty second = LocalParty.init(PartyRole.COSIGNER, dir.resolve("second")).start()) {
      second.add(ops, false);
      pair.coordinator().admin.pair(new Pairing(Restoring.inviteAgain(second), "second", null));
      KeyView other =
          pair.coordinator()
              .admin
              .createKey(new NewKey("other", null, null, List.of("second"), null));
      LocalParty fresh =
          replace(PartyRole.COORDINATOR, pair.coordinator().exportKit(dir.resolve("kit")));

      pairAgain();
      String invitation = Restoring.inviteAgain(second);
      assertFails(
          ProblemType.NAME_TAKEN, () -> fresh.admin.pair(new Pairing(invitation, null, true)));
      fresh.admin.pair(new Pairing(invitation, "second", true));

      for (KeyView each : List.of(key, other)) {
        fresh.admin.setEnabled(each.id(), true);
        pair.assertSigns(each);
      }
    }
  }

  @Test
  void aRestoredMachineDoesNotTakeTheSurvivorsCommitteeForItsOwn() throws Exception {
    var theirs = LocalCommittee.of("theirs", 2, List.of(Curve.P256), "di", "ed");
    pair.coordinator().add(theirs, false);
    pair.cosigner().add(theirs, true);
    pair.coordinator().admin.refresh(key.id(), new Refresh("theirs"));

    LocalParty fresh =
        replace(PartyRole.COSIGNER, pair.coordinator().exportKit(dir.resolve("kit")));

    assertFails(ProblemType.UNPINNED_COMMITTEE, () -> fresh.add(theirs, false));
    assertThat(List.of(fresh.add(theirs, true), fresh.add(ops, false)))
        .extracting(CommitteeView::own)
        .containsExactly(false, true);
  }

  @Test
  void aKeysCertificatesAndCkaIdComeBackFromTheCosignersKit() throws Exception {
    KeyView made =
        pair.coordinator().admin.createKey(new NewKey("signer", null, null, null, null, "0a"));
    var ca = OpensslCa.in(Files.createDirectory(dir.resolve("ca")));
    Desk.of(pair.coordinator())
        .run(
            "cert",
            "import",
            "signer",
            ca.issue(made, "own.pem", 90),
            ca.dir().resolve("issuer.pem"))
        .succeeds();
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> pair.cosigner().store.read(tables -> tables.chains().of(made.id())).isPresent());

    LocalParty fresh =
        replace(PartyRole.COORDINATOR, pair.cosigner().exportKit(dir.resolve("kit")));

    assertThat(fresh.held(made).ckaId()).isEqualTo("0a");
    assertThat(Desk.of(fresh).run("cert", "export", "signer").succeeds())
        .isEqualTo(ca.run("cat own.pem issuer.pem"));
  }
}
