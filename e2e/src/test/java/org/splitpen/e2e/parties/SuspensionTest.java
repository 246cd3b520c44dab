package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.Rejoining;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.party.keys.Destruction;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.store.setup.BackupSetup;
import org.splitpen.store.setup.PartyBackup;
import org.splitpen.store.setup.Setup;

@Tag("slow")
class SuspensionTest {
  private static final PartyRole ROLE = PartyRole.COORDINATOR;

  @Test
  void untilItIsConfirmedAPartyEnrolsOnlyAdministratorsAndDestroysNothing(@TempDir Path dir)
      throws IOException {
    try (var pair = LocalPair.start(dir)) {
      var committee = LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo");
      pair.add(committee);
      KeyView key = pair.createKey("regretted");
      ClientKey web = LocalParty.join(pair.coordinator().invite("web", Role.SIGNER, null)).key();
      pair.coordinator().admin.deleteKey(key.id());
      pair.coordinator().close();
      Path backup = dir.resolve("backup.zip");
      Path again = dir.resolve("again");
      PartyBackup.write(pair.coordinator().folder.root(), ROLE, backup);
      BackupSetup.init(
          backup,
          new Setup.Options(ROLE, again, null, null, null, null, null, null, null, null, null));

      try (LocalParty party = LocalParty.in(ROLE, again).start()) {
        String invitation = party.invite("early", Role.SIGNER, null);
        assertFails(ProblemType.SUSPENDED, () -> LocalParty.join(invitation));
        LocalParty.join(party.invite("second", Role.ADMIN, null));
        assertFails(
            ProblemType.SUSPENDED,
            () ->
                Rejoining.of(web, party.fingerprint())
                    .send(party.store.config().address(), party.store.identity()));
        assertFails(
            ProblemType.SUSPENDED,
            () -> party.bean(Destruction.class).watch(Instant.now().plus(Duration.ofDays(8))));

        var confirmed = Desk.of(party).run("config", "confirm", "--yes");

        confirmed.succeeds();
        assertThat(confirmed.err())
            .containsPattern("web +" + Fingerprint.of(web.publicKey()))
            .contains("epoch 1, with the words " + committee.committee().words())
            .containsPattern("regretted +TO BE DELETED");
        assertThat(LocalParty.join(invitation).client()).isEqualTo("early");
        await()
            .atMost(Duration.ofSeconds(30))
            .untilAsserted(() ->
                assertThat(pair.cosigner().alarms())
                    .anyMatch(it -> it.contains("every administrator")));
      }
    }
  }
}
