package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.committees.CommitteeView;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigOrder;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;

class ConfigTest extends WithSuccessor {
  private static LocalCommittee committee(String name) {
    return LocalCommittee.of(name, 2, List.of(Curve.P384), "ana", "bo");
  }

  /** What anyone who has had the file can make of it. */
  private static ConfigFile forged(String party, List<ConfigFile.ClientEntry> clients) {
    var key = ClientKey.generate();
    return new ConfigFile(
            Identity.signed("coordinator", party, null, key, null),
            Instant.EPOCH,
            clients,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            "")
        .signedBy(key);
  }

  private static ConfigFile.ClientEntry entry(
      String name, Role role, Instant until, List<ClientView.Grant> grants) {
    String key = Base64.getEncoder().encodeToString(ClientKey.generate().publicKey().getEncoded());
    return new ConfigFile.ClientEntry(name, role, key, until, false, grants);
  }

  private Path save(ConfigFile file) throws IOException {
    return Files.write(dir.resolve("made.json"), file.encode());
  }

  private String lastApplication() {
    return successor.records().stream()
        .filter(it -> it.action().equals("config.apply"))
        .toList()
        .getLast()
        .detail();
  }

  @Test
  void aCommitteeIsPinnedOnlyOnItsOwnWordsAndAPeerNever() {
    LocalCommittee ours = committee("ours");
    LocalCommittee theirs = committee("theirs");
    coordinator.add(ours, false);
    coordinator.add(theirs, true);
    enrol("waiting", Role.AUDITOR, null);
    Path file = export(coordinator);
    Desk desk = Desk.of(successor);

    desk.typing(words(coordinator), theirs.committee().words())
        .run("config", "apply", file)
        .fails(1, "not the words of the committee \"ours\"");
    assertThat(client(successor, "waiting")).isEmpty();

    var applied =
        desk.typing(words(coordinator), "", theirs.committee().words())
            .run("config", "apply", file);
    assertThat(applied.succeeds())
        .containsPattern("ours +skipped +its words were not given")
        .containsPattern("cosigner +skipped +only splitpen pair")
        .containsPattern("admin +skipped +.*by that name");
    assertThat(applied.err()).containsPattern("waiting +auditor");
    assertThat(successor.admin.committees())
        .singleElement()
        .extracting(CommitteeView::name, CommitteeView::own)
        .containsExactly("theirs", false);
    assertThat(successor.admin.peers()).isEmpty();
    assertThat(lastApplication()).endsWith("the words were typed");

    successor.add(theirs.reshared(2, "cy", "di"), true);
    assertThat(carryOver())
        .containsPattern("ours +added")
        .containsPattern("theirs +skipped +another edition")
        .containsPattern("waiting +unchanged");
    assertThat(lastApplication()).endsWith("skipped");
  }

  @Test
  void aFileThatALookAlikeSignedFailsOnTheWords() throws IOException {
    Path file =
        save(forged("coordinator", List.of(entry("intruder", Role.ADMIN, null, List.of()))));

    Desk.of(successor)
        .typing(words(coordinator))
        .run("config", "apply", file)
        .fails(1, "MAY DO EVERYTHING", "not the words of the file's signer");
    Desk.of(successor).run("config", "apply", file).fails(2, "no terminal");

    assertThat(client(successor, "intruder")).isEmpty();
  }

  @Test
  void anEditedFileIsRefusedByTheCommandAndByTheParty() throws IOException {
    enrol("ambitious", Role.APPROVER, null);
    Path file = export(coordinator);
    byte[] edited = Files.readString(file).replace("\"approver\"", "\"admin\"").getBytes(UTF_8);

    Desk.of(successor)
        .run("config", "apply", Files.write(file, edited), "--yes")
        .fails(1, "changed after it was signed");
    assertFails(ProblemType.BAD_REQUEST, () -> successor.admin.reviewConfig(edited));
    assertFails(
        ProblemType.BAD_REQUEST,
        () ->
            successor.admin.applyConfig(new ConfigOrder(Fingerprint.of(edited), List.of(), true)));

    assertThat(client(successor, "ambitious")).isEmpty();
  }

  @Test
  void theOtherPartysFileIsRefused() {
    Desk.of(successor)
        .run("config", "apply", export(cosigner), "--yes")
        .fails(2, "signed by a cosigner");
  }

  @Test
  void onlyTheFileThatWasReviewedIsApplied() {
    byte[] reviewed = forged("a", List.of()).encode();
    successor.admin.reviewConfig(reviewed);
    successor.admin.reviewConfig(
        forged("b", List.of(entry("swapped in", Role.ADMIN, null, List.of()))).encode());

    assertFails(
        ProblemType.OUT_OF_STEP,
        () ->
            successor.admin.applyConfig(
                new ConfigOrder(Fingerprint.of(reviewed), List.of(), true)));
    assertThat(client(successor, "swapped in")).isEmpty();
  }

  @Test
  void aGrantWaitsForItsKeyAndStaysAwayOnceTakenAway() {
    KeyView key = pair.createKey("site");
    enrol("nginx", Role.SIGNER, null, key.id());
    assertThat(carryOver()).containsPattern("site to nginx +skipped +the key is not here");

    // Only the old coordinator has the key, so it forgets the client and stands for a restored one.
    Path file = export(coordinator);
    coordinator.sql("delete from key_grant");
    coordinator.sql("delete from client where name = 'nginx'");
    Desk.of(coordinator).run("config", "apply", file, "--yes").succeeds();
    try (var nginx = new PartyClient(Profile.read(dir.resolve("nginx.profile")))) {
      assertThat(nginx.sign(key.id(), LocalPair.DIGEST, null).der()).isNotEmpty();

      coordinator.admin.ungrant(client(coordinator, "nginx").orElseThrow().id(), key.id());
      assertThat(Desk.of(coordinator).run("config", "apply", file, "--yes").succeeds())
          .containsPattern("site to nginx +skipped +it has been taken away");
      assertThat(nginx.keys()).isEmpty();
    }
  }

  @Test
  void aFileLargerThanARequestArrivesAndEndsAreKept() throws IOException {
    var grants =
        IntStream.range(0, 10_000)
            .mapToObj(i -> new ClientView.Grant("%032x".formatted(i), "key number " + i, false))
            .toList();
    Instant end = Instant.parse("2999-01-01T00:00:00Z");
    Path file =
        save(
            forged(
                "large",
                List.of(
                    entry("busy", Role.SIGNER, end, grants),
                    entry("past", Role.SIGNER, Instant.EPOCH, List.of()))));
    assertThat(Files.size(file)).isGreaterThan(Limits.REQUEST_BYTES);

    assertThat(Desk.of(successor).run("config", "apply", file, "--yes").succeeds())
        .hasLineCount(10_003);

    assertThat(client(successor, "busy").orElseThrow().until()).isEqualTo(end);
    assertThat(client(successor, "past")).isEmpty();
  }

  @Test
  void aFileWithOneCommitteeTwiceIsRefused() {
    var key = ClientKey.generate();
    var document = Json.MAPPER.readTree(committee("twice").committee().encode());
    var file =
        new ConfigFile(
            Identity.signed("coordinator", "a", null, key, null),
            Instant.EPOCH,
            List.of(),
            List.of(),
            List.of(
                new ConfigFile.CommitteeEntry("for the peer", false, document),
                new ConfigFile.CommitteeEntry("for us", true, document)),
            List.of(),
            List.of(),
            "");

    assertThat(
            assertFails(
                    ProblemType.BAD_REQUEST,
                    () -> successor.admin.reviewConfig(file.signedBy(key).encode()))
                .detail())
        .contains("one committee twice");
  }
}
