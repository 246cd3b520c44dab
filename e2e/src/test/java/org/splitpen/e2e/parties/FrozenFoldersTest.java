package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.ceremony.kit.Kit;

/** Paired folders as format 1 wrote them, SoftHSM tokens included. */
class FrozenFoldersTest {
  @TempDir Path dir;

  /** One key is refreshed and backed up, and another is under the cosigner's policy. */
  @Test
  void theyStillOpenAndSignAndTheirRecordsStillMatchTheirHashes() throws IOException {
    try (var pair = unpack("folders.zip")) {
      PartyClient admin = pair.coordinator().admin;
      KeyView key = admin.keyNamed("frozen").orElseThrow();
      pair.assertSigns(key);
      try (var signer =
          new PartyClient(at(pair.coordinator(), Profile.read(dir.resolve("signer.profile"))))) {
        assertThat(signer.sign(key.id(), LocalPair.DIGEST, "1234").der()).isNotEmpty();
      }
      assertGuarded(pair, admin.keyNamed("guarded").orElseThrow());
      for (LocalParty party : List.of(pair.coordinator(), pair.cosigner())) {
        assertThat(party.records()).allMatch(AuditRecord::matchesItsHash);
        assertThat(party.signatures(key)).as("one from before, and these two").hasSize(3);
        Kit kit = party.exportKit(dir.resolve("kit of the " + party.role));
        kit.key(kit.entries().getFirst()).verifyProofs();
      }
    }
  }

  /** The card's files hold its answer to STATUS, and the half that was wrapped for it first. */
  @Test
  void aCardsBatchStillOpensAndABlindKeysLeaseStillHolds() throws IOException {
    try (var pair = unpack("card-and-blind.zip")) {
      PartyClient admin = pair.coordinator().admin;
      KeyView carded = admin.keyNamed("carded").orElseThrow();
      var request = new Cards.Request("00", Files.readString(dir.resolve("card.status")), null);
      assertThat(
              admin
                  .call(
                      "POST",
                      "/v1/keys/" + carded.id() + "/card/signatures",
                      request,
                      Cards.Begun.class)
                  .request())
          .startsWith(Files.readString(dir.resolve("card.wrapped")));
      assertThat(new CardClient(pair.cosigner().admin).pinned(carded).orElseThrow().fingerprint())
          .isEqualTo(carded.card().fingerprint());

      KeyView blind = admin.keyNamed("blind").orElseThrow();
      BlindCalls.endLeaseAt(pair.coordinator(), blind, Instant.now().plus(Limits.BLIND_REQUEST));
      LocalPair.assertFails(ProblemType.KEY_BUSY, () -> BlindCalls.open(pair.coordinator(), blind));
      BlindCalls.timeOut(pair.coordinator(), blind);
      assertThat(
              BlindCalls.answer(
                      admin,
                      blind,
                      BlindCalls.open(pair.coordinator(), blind),
                      BlindCalls.ONE_IN_HEX)
                  .s())
          .hasSize(64);
    }
  }

  /** Its rules, trusted client and approver all still count. */
  private void assertGuarded(LocalPair pair, KeyView key) {
    var builder = Person.of(at(pair.coordinator(), Profile.read(dir.resolve("builder.profile"))));
    var ana = Person.of(at(pair.cosigner(), Profile.read(dir.resolve("ana.profile"))));
    LocalPair.assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
    ana.approve(builder.open(key, 1, Duration.ofMinutes(1)).getFirst());
    assertThat(builder.sign(key, LocalPair.DIGEST).der()).isNotEmpty();
    assertThat(pair.cosigner().signatures(key))
        .extracting(AuditRecord::detail)
        .containsExactly("approved by ana", "approved by ana");
  }

  private LocalParty open(PartyRole role) throws IOException {
    var party = LocalParty.in(role, dir.resolve(role.toString()));
    String url = LocalParty.freeUrl();
    party.edit("url: .*", "url: " + url);
    party.edit("listen: .*", "listen: " + URI.create(url).getAuthority());
    at(party, Profile.read(party.folder.adminProfile())).write(party.folder.adminProfile());
    return party.start();
  }

  private static Profile at(LocalParty party, Profile old) {
    return old.at(List.of(party.folder.config().url()));
  }

  private LocalPair unpack(String name) throws IOException {
    try (var zip = new ZipInputStream(getClass().getResourceAsStream("/format-1/" + name))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          Path file = dir.resolve(entry.getName());
          SafeFiles.createPrivateFolder(file.getParent());
          SafeFiles.writePrivate(file, zip.readAllBytes());
        }
      }
    }
    var pair = new LocalPair(open(PartyRole.COORDINATOR), open(PartyRole.COSIGNER));
    pair.coordinator()
        .admin
        .setPeerUrls(pair.cosigner().fingerprint(), List.of(pair.cosigner().store.config().url()));
    return pair;
  }
}
