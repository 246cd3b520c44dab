package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.party.audit.Archiver;
import org.splitpen.party.peers.LinkAction;
import org.splitpen.store.audit.Event;
import tools.jackson.databind.JsonNode;

/** The audit commands against real parties. */
class AuditTest extends WithPair {
  private Path dir;

  @BeforeEach
  void scratch(@TempDir Path dir) {
    this.dir = dir;
  }

  private static Desk.Ended audit(LocalParty party, Object... arguments) {
    return Desk.of(party).run(Stream.concat(Stream.of("audit"), Stream.of(arguments)).toArray());
  }

  private static List<AuditRecord> list(LocalParty party, Object... filters) {
    Object[] all = Stream.concat(Stream.of("list", "--json"), Stream.of(filters)).toArray();
    return List.of(Json.MAPPER.readValue(audit(party, all).succeeds(), AuditRecord[].class));
  }

  private Path export(LocalParty party) {
    Path file = dir.resolve(party.role + ".jsonl");
    audit(party, "export", "--out", file).succeeds();
    return file;
  }

  private Path signed(KeyView key, String content, String hash) throws IOException {
    Path file = Files.writeString(dir.resolve(content), content);
    Desk.of(coordinator)
        .run("sign", key.name(), file, "--hash", hash, "--out", dir.resolve("sig"))
        .succeeds();
    return file;
  }

  private static void fill(LocalParty party, String action, int count) {
    party.store.change(tables -> {
      for (int i = 0; i < count; i++) {
        tables.audit().append(Event.of("filler", action).detail("number " + i));
      }
    });
  }

  private static Path archives(LocalParty party) {
    return party.folder.root().resolve("audit");
  }

  @Test
  void eachFilterListsTheSameFromThePartyAndFromItsExport() throws IOException {
    KeyView key = pair.createKey("listed");
    try (var web =
        new PartyClient(LocalParty.join(coordinator.invite("web", Role.SIGNER, null, key.id())))) {
      web.sign(key.id(), new byte[] {0x5a, 0x5b}, null);
      signed(key, "listed", "SHA-256");
      coordinator.admin.setEnabled(key.id(), false);
      assertFails(ProblemType.KEY_DISABLED, () -> web.sign(key.id(), new byte[] {0x5c}, null));
    }
    fill(coordinator, "filler.many", 2300);
    Path file = export(coordinator);
    AuditRecord refusal = list(coordinator, "--key", "listed", "--outcome", "Refused").getFirst();
    String today = LocalDate.ofInstant(refusal.time(), ZoneOffset.UTC).toString();

    lists(file, 2, "--client", "web");
    lists(file, 2, "--key", key.id(), "--action", "key");
    lists(file, 2, "--key", "listed", "--actor", "web");
    lists(file, 1, "--digest", "5A5");
    lists(file, 1, "--request", refusal.requestId(), "--since", today, "--until", today);
    lists(file, 1, "--key", "listed", "--since", refusal.time(), "--text", "is DISABLED");
    lists(file, 1, "--client", "web", "--since", "1h", "--until", refusal.time());
    lists(file, 0, "--until", "1d");
    assertThat(lists(file, 1500, "--action", "filler.many", "--last", 1500))
        .extracting(AuditRecord::detail)
        .startsWith("number 800")
        .endsWith("number 2299");
  }

  @Test
  void aKeyThatWasDestroyedIsStillListedByItsName() {
    Event destroyed = Event.of(Event.PARTY, "key.destroy").key("0".repeat(32), "gone");
    coordinator.store.change(tables -> tables.audit().append(destroyed));
    assertThat(list(coordinator, "--key", "gone")).hasSize(1);
    audit(coordinator, "list", "--key", "gon").fails(1, "no key named");
  }

  private List<AuditRecord> lists(Path export, int count, Object... filters) {
    List<AuditRecord> online = list(coordinator, filters);
    assertThat(online).hasSize(count);
    assertThat(
            list(
                coordinator,
                Stream.concat(Stream.of("--in", export), Stream.of(filters)).toArray()))
        .isEqualTo(online);
    return online;
  }

  @Test
  void aFileIsFoundInTheDatabaseInArchivesAndInExports() throws IOException {
    KeyView key = pair.createKey("found");
    Path old = signed(key, "old", "SHA3-512");
    List<AuditRecord> before = cosigner.records();
    audit(cosigner, "archive").succeeds();
    assertThat(cosigner.records()).doesNotContainAnyElementsOf(before);
    assertThat(list(cosigner, "--in", archives(cosigner))).containsSequence(before);
    assertThat(audit(cosigner, "list").err()).contains("are in archives");
    Path recent = signed(key, "recent", "SHA-256");
    Path never = Files.writeString(dir.resolve("never"), "never");
    Path export = export(cosigner);

    assertThat(audit(cosigner, "find", recent).succeeds()).containsPattern("found +admin +signed");
    assertThat(audit(cosigner, "find", old).succeeds()).containsPattern("signed +SHA3-512");
    audit(cosigner, "find", old, "--key", "another").fails(1, "the log has no signature");
    audit(cosigner, "find", never).fails(1, "the log has no signature");
    audit(cosigner, "find", old, "--in", export, "--in", archives(cosigner)).succeeds();
    audit(cosigner, "find", old, "--in", export).fails(1, "archives that were not given");
    audit(cosigner, "find", recent, "--in", export, "--identity", coordinator.folder.identityFile())
        .fails(1, "not an identity that was given");

    Path archive;
    try (var files = Files.list(archives(cosigner))) {
      archive = files.sorted().toList().getLast();
    }
    String whole = Files.readString(archive);
    Files.writeString(archive, whole.replaceAll(".*\"key_name\":\"found\".*\n", ""));
    audit(cosigner, "find", old).fails(1, "was not searched", "dropped", "what was searched");
    Files.delete(archive);
    audit(cosigner, "find", old).fails(1, "is no longer in", "what was searched");
    Files.writeString(archive, whole);
  }

  @Test
  void aFileIsFoundHoweverItsDigestWasSpelt() throws Exception {
    var files = new ArrayList<Path>();
    KeyView key = coordinator.admin.createKey(new NewKey("spelt", "P-521", null, null, null));
    BigInteger order = ECNamedCurveTable.getByName("P-521").getN();
    List<Function<BigInteger, byte[]>> spellings =
        List.of(
            it -> BigIntegers.asUnsignedByteArray(48, it),
            it -> BigIntegers.asUnsignedByteArray(66, it.shiftLeft(7).setBit(3)),
            it -> BigIntegers.asUnsignedByteArray(67, it.add(order).shiftLeft(15).setBit(0)));
    for (var spelling : spellings) {
      Path file = Files.writeString(dir.resolve("spelt" + files.size()), "spelt" + files.size());
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
      byte[] sent = spelling.apply(new BigInteger(1, digest));
      LocalPair.assertVerifies(key, digest, coordinator.admin.sign(key.id(), sent, null));
      assertThat(audit(cosigner, "find", file).succeeds()).containsPattern("signed +SHA-256");
      files.add(file);
    }
    audit(cosigner, "archive").succeeds();
    files.forEach(file -> audit(cosigner, "find", file).succeeds());
    audit(cosigner, "find", Files.writeString(dir.resolve("other"), "other"))
        .fails(1, "no signature");
  }

  @Test
  void aFloodOfRefusalsHidesNoSignatureInAnArchive() throws Exception {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest("flooded".getBytes(UTF_8));
    cosigner.store.change(tables -> {
      for (int i = 0; i <= Limits.AUDIT_PAGE; i++) {
        tables.audit().append(Event.of("rogue", "sign").digest("a", digest).outcome("refused"));
      }
    });
    Path file = signed(pair.createKey("flooded"), "flooded", "SHA-256");
    audit(cosigner, "archive").succeeds();

    Desk.Ended found = audit(cosigner, "find", file);
    assertThat(found.succeeds()).containsPattern("flooded +admin +signed");
    assertThat(found.err()).contains("was searched only for its first");
  }

  @Test
  void aFileThatTheCosignerRefusedWasNotSigned() throws IOException {
    KeyView key = pair.createKey("refused");
    pair.sign(key);
    cosigner.admin.setEnabled(key.id(), false);
    Path file = Files.writeString(dir.resolve("refused"), "refused");
    Desk.of(coordinator)
        .run("sign", "refused", file, "--out", dir.resolve("sig"))
        .fails(3, "disabled");
    Desk.Ended ended = audit(coordinator, "find", file, "--json");
    ended.fails(1, "no signature");
    JsonNode requests = Json.MAPPER.readTree(ended.out()).path("requests");
    assertThat(requests)
        .singleElement()
        .returns("refused", it -> it.at("/record/outcome").asString());
  }

  @Test
  void oldRecordsMoveToArchivesByAgeAndVerifyLikeAnExport() throws IOException {
    cosigner.edit("# audit-days: 90", "audit-days: 30");
    cosigner.restart();
    try {
      pair.sign(pair.createKey("aged"));
      fill(cosigner, "filler", 1200);
      cosigner.store.notary().checkpoint();
      List<AuditRecord> before = cosigner.records();
      cosigner.bean(Archiver.class).byAge(Instant.now().plus(Duration.ofDays(29)));
      audit(cosigner, "archive").succeeds();
      assertThat(cosigner.records()).isEqualTo(before);

      Path aside = Files.move(Files.createDirectories(archives(cosigner)), dir.resolve("aside"));
      Files.createFile(archives(cosigner));
      cosigner.bean(Archiver.class).byAge(Instant.now().plus(Duration.ofDays(32)));
      assertThat(cosigner.alarms()).singleElement().asString().contains("cannot be archived");
      assertThat(cosigner.records()).containsSequence(before);
      Files.move(aside, archives(cosigner), StandardCopyOption.REPLACE_EXISTING);

      cosigner.store.notary().checkpoint();
      before = cosigner.records();
      cosigner.bean(Archiver.class).byAge(Instant.now().plus(Duration.ofDays(32)));
      assertThat(cosigner.records())
          .extracting(AuditRecord::action)
          .containsExactly("audit.archive");
      assertThat(list(cosigner, "--in", archives(cosigner))).endsWith(before.getLast());
      String verdict =
          audit(cosigner, "verify", export(coordinator), export(cosigner), archives(cosigner))
              .succeeds();
      assertThat(verdict).containsPattern("(?s)its start.*its start.*reach +0");
    } finally {
      cosigner.edit("audit-days: 30", "# audit-days: 90");
      cosigner.restart();
    }
  }

  @Test
  void nothingIsDeletedIfItsArchiveCannotBeWritten() throws IOException {
    Files.writeString(archives(coordinator), "in the way");
    List<AuditRecord> before = coordinator.records();
    audit(coordinator, "archive").fails(1, "a file is in the way");
    assertThat(coordinator.records()).containsSequence(before);
    Files.delete(archives(coordinator));
  }

  @Test
  void aRecordChangedInTheDatabaseFailsInItsExport() {
    pair.createKey("tampered");
    String edit = "update audit_record set body = replace(body, ?, ?)";
    coordinator.sql(edit, "tampered", "innocent");
    Path file = export(coordinator);
    coordinator.sql(edit, "innocent", "tampered");
    audit(coordinator, "verify", file).fails(1, "this record was changed");
    assertThat(audit(coordinator, "list", "--in", file).out()).isEmpty();
  }

  @Test
  void namesStayTextInListingsAndExports() throws Exception {
    String name = "=cmd|' <b>\"x\"</b> \\n";
    pair.sign(pair.createKey(name));
    try (var rogue = new Rogue(cosigner)) {
      Rogue.Decided run = rogue.createKey();
      var link = UUID.randomUUID();
      rogue.send(run.proposal(), link, LinkAction.SIGN, rogue.signingMessage(run, link));
    }
    cosigner.store.change(tables ->
        tables
            .audit()
            .append(Event.of("a\r\n{\"b\":1}\u2028\u001b[2J", "sign").outcome("refused")));

    String table = audit(cosigner, "list", "--action", "sign", "--last", 3).succeeds();
    assertThat(table.lines()).hasSize(4);
    assertThat(table).contains(name, "for somebody?else", "a??{\"b\":1}??[2J");
    Path file = Files.writeString(dir.resolve("out"), audit(cosigner, "export").succeeds());
    var lines = new ArrayList<JsonNode>();
    Files.readAllLines(file).forEach(it -> lines.add(Json.MAPPER.readTree(it)));
    assertThat(lines).anyMatch(it -> it.path("key_name").asString("").equals(name));
    assertThat(lines.getLast().at("/checkpoint/signature").asString()).isNotEmpty();
    assertThat(audit(cosigner, "list", "--in", file, "--action", "sign", "--last", 3).succeeds())
        .isEqualTo(table);
  }
}
