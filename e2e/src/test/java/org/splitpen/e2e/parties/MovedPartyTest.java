package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.store.setup.PartyMove;
import org.splitpen.store.setup.Setup;

class MovedPartyTest {
  @TempDir Path dir;

  private LocalParty move(LocalParty party) throws IOException {
    party.close();
    Path to = dir.resolve("new-" + party.role);
    PartyMove.run(
        party.folder.root(),
        new Setup.Options(party.role, to, null, null, null, null, null, null, null, null, null),
        false);
    return LocalParty.in(party.role, to).start();
  }

  @Test
  void bothPartiesMoveAndOncePairedRefreshTheirKeysByThemselves() throws IOException {
    try (var old = LocalPair.start(dir)) {
      old.add(LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo"));
      KeyView key = old.createKey("web");
      try (var pair = new LocalPair(move(old.coordinator()), move(old.cosigner()))) {
        assertFails(ProblemType.PARTY_UNREACHABLE, () -> pair.sign(key));
        assertThat(pair.cosigner().exportKit(dir.resolve("kit")).entries()).hasSize(1);

        var again =
            new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, true);
        pair.coordinator()
            .admin
            .pair(new Pairing(pair.cosigner().admin.invite(again).invitation(), null, true));

        pair.awaitBoth(key, 2, true);
        pair.assertSigns(key);
        for (LocalParty party : List.of(pair.coordinator(), pair.cosigner())) {
          assertThat(party.sealingKeys(key)).containsExactly("2.1");
          assertThat(party.alarms()).isEmpty();
        }
      }
    }
  }

  @Tag("slow")
  @Test
  void oneOfTwoCosignersMovesAndOnceTheOtherHasPinnedItTheKeyIsRefreshed() throws IOException {
    try (var old = LocalTrio.start(dir)) {
      KeyView key = old.createKey("web", "east", "west");
      try (var trio = new LocalTrio(old.coordinator(), move(old.east()), old.west())) {
        assertThat(trio.signs(key)).isEqualTo("west");

        Desk.of(trio.west())
            .run("holder", "add", trio.east().folder.identityFile(), "--replace", "east", "--yes")
            .succeeds();
        var again =
            new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, true);
        trio.coordinator()
            .admin
            .pair(new Pairing(trio.east().admin.invite(again).invitation(), "east", true));

        var pair = new LocalPair(trio.coordinator(), trio.east());
        pair.awaitBoth(key, 2, false);
        trio.west().close();
        pair.assertSigns(key);
      }
    }
  }
}
