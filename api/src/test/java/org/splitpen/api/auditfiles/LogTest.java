package org.splitpen.api.auditfiles;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.auditfiles.TestLog.assertRefused;
import static org.splitpen.api.auditfiles.TestLog.logs;
import static org.splitpen.api.auditfiles.TestLog.verify;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Json;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import tools.jackson.core.type.TypeReference;

/** One party's files, in the hands of somebody who edits them. */
class LogTest {
  private static final int RECORDS = 9;

  @TempDir Path dir;
  private final TestLog other = TestLog.usual("coordinator");
  private final TestLog party = TestLog.usual("cosigner").pairedWith(other);
  private List<String> export;

  @BeforeEach
  void write() {
    party.allowed(1, 0).allowed(2, 1).checkpoint(60);
    party.kept.add(other.checkpoint(61));
    party.allowed(70, 2).start(80).allowed(81, 3).checkpoint(120);
    party.allowed(130, 4).allowed(131, 5);
    export = party.export(140);
  }

  private String refusalAfter(Consumer<List<String>> edit) {
    var lines = new ArrayList<>(export);
    edit.accept(lines);
    assertThat(lines).isNotEqualTo(export);
    return assertRefused(() -> verify(dir, lines));
  }

  private List<AuditRecord> read(byte[] content) throws IOException {
    var records = new ArrayList<AuditRecord>();
    Log.of(List.of(AuditFile.open("it", Files.write(dir.resolve("it"), content))))
        .getFirst()
        .read(records::add);
    return records;
  }

  private List<AuditRecord> read(String content) throws IOException {
    return read(content.getBytes(UTF_8));
  }

  @Test
  void aLogAcrossACrashPassesAndSaysWhoseItIs() {
    Verdict verdict = verify(dir, export);
    assertThat(verdict.ok()).isTrue();
    assertThat(verdict.logs())
        .singleElement()
        .returns(party.identity.fingerprint(), Verdict.Summary::fingerprint)
        .returns((long) RECORDS, Verdict.Summary::records)
        .returns(6L, Verdict.Summary::allowed);
  }

  @Test
  void anyLineDroppedOrRepeatedFails() {
    for (int i = 0; i < export.size(); i++) {
      int at = i;
      refusalAfter(lines -> lines.remove(at));
      refusalAfter(lines -> lines.add(at, lines.get(at)));
    }
    assertThat(refusalAfter(lines -> lines.remove(2))).contains("line 3", "dropped");
    assertThat(refusalAfter(lines -> lines.remove(3))).contains("line 4", "dropped");
  }

  @Test
  void anyTwoLinesSwappedFail() {
    for (int i = 0; i < export.size(); i++) {
      for (int j = 0; j < i; j++) {
        int one = i;
        int two = j;
        refusalAfter(lines -> Collections.swap(lines, one, two));
      }
    }
  }

  @Test
  void aLogCutOffAnywhereFailsEvenAtACheckpoint() {
    for (int i = 1; i < export.size(); i++) {
      int kept = i;
      assertThat(refusalAfter(lines -> lines.subList(kept, lines.size()).clear()))
          .contains("is cut off");
    }
    assertThat(refusalAfter(lines -> lines.add(lines.removeLast().substring(0, 99))))
        .contains("line " + export.size(), "not one whole JSON object");
    assertThat(refusalAfter(lines -> lines.subList(1, 5).clear())).contains("dropped");
  }

  @Test
  void anyValueChangedAndAnyFieldAddedFails() {
    Pattern lastOfAValue = Pattern.compile("[0-9a-z](?=Z?\"?[,}\\]])");
    int edits = 0;
    for (int i = 0; i < export.size(); i++) {
      int at = i;
      String line = export.get(i);
      for (var value : lastOfAValue.matcher(line).results().toList()) {
        char digit = value.group().equals("1") ? '2' : '1';
        // A PEM block ends in an escaped line end, which is not a value.
        if (line.charAt(value.start() - 1) != '\\') {
          refusalAfter(lines ->
              lines.set(
                  at, line.substring(0, value.start()) + digit + line.substring(value.end())));
          edits++;
        }
      }
      refusalAfter(lines -> lines.set(at, line.replaceFirst("\\{", "{\"detail\":\"x\",")));
    }
    assertThat(edits).isGreaterThan(150);
  }

  @Test
  void anotherSpellingWithTheSameHashFails() {
    refusalAfter(lines -> lines.set(2, lines.get(2).replace("\"i\":0", "\"i\":\"0\"")));
    refusalAfter(lines -> lines.set(2, lines.get(2).replace("who?", "who\\ud800")));
  }

  @Test
  void aRecordChangedWithItsHashFails() {
    assertThat(refusalAfter(lines -> rehash(lines, 2))).contains("line 4", "does not follow");
    assertThat(refusalAfter(lines -> rehash(lines, 3)))
        .contains("line 5", "not those that it signs");
  }

  private static void rehash(List<String> lines, int at) {
    var fields = Json.MAPPER.readValue(lines.get(at), new TypeReference<Map<String, Object>>() {});
    fields.remove("hash");
    fields.put("digest", "00");
    fields.put("hash", AuditRecord.hashOf(fields));
    lines.set(at, Json.MAPPER.writeValueAsString(fields));
  }

  @Test
  void aPartyCannotLeaveRecordsOutOfItsOwnChain() {
    party.allowed(150, 6).hide().allowed(151, 7).checkpoint(180);
    assertThat(assertRefused(() -> verify(dir, party.lines(1, 4)))).contains("dropped");
    assertThat(assertRefused(() -> verify(dir, party.lines(1, 3), party.lines(4, 4))))
        .contains("dropped");
    var beheaded = new TestLog("cosigner").hide();
    assertThat(assertRefused(() -> verify(dir, beheaded.export(9)))).contains("number 1");
  }

  @Test
  void aPartyCannotSignRecordsThatNoPartyWrites() {
    for (var odd :
        List.<Map<String, Object>>of(
            Map.of("version", 2), Map.of("time", "+99999-01-01T00:00:00Z"))) {
      TestLog log = new TestLog("cosigner").pairedWith(other).signature(1, 0, odd);
      assertThat(assertRefused(() -> verify(dir, log.export(9)))).contains("version or a time");
    }
    TestLog wordy = new TestLog("cosigner").pairedWith(other);
    wordy.signature(1, 0, Map.of("chain", "c".repeat(65)));
    assertThat(assertRefused(() -> verify(dir, wordy.export(9)))).contains("longer id");
    party.lost.add(other.checkpoint(150));
    assertThat(assertRefused(() -> verify(dir, party.export(160)))).contains("claims a gap");
  }

  @Test
  void aLogFromAnotherInstallationFails() {
    List<String> foreign = new TestLog("coordinator").pairedWith(new TestLog("cosigner")).export(9);
    assertThat(assertRefused(() -> verify(dir, export, foreign)))
        .contains("do not name each other");
    assertThat(assertRefused(() -> Verifier.requireOf(List.of(other.identity), logs(dir, foreign))))
        .contains("not an identity that was given");
    assertThat(refusalAfter(lines -> lines.set(0, foreign.getFirst()))).contains("another party's");

    var claimant = new TestLog("coordinator");
    claimant.peers.add(party.identity.fingerprint());
    assertThat(assertRefused(() -> verify(dir, export, claimant.export(9))))
        .contains("do not name each other");
  }

  @Test
  void everyIdentityThatIsGivenMustHaveItsLog() {
    List<Identity> both = List.of(party.identity, other.identity);
    Verifier.requireOf(both, logs(dir, export, other.export(150)));
    assertThat(assertRefused(() -> Verifier.requireOf(both, logs(dir, export, export))))
        .contains("none of the files is the log of coordinator");
  }

  @Test
  void aHeaderUnderAnotherAuditKeyFails() {
    var thief = ClientKey.generate();
    var last = Json.MAPPER.readValue(export.getFirst(), LogHeader.class).last();
    String forged =
        Json.MAPPER.writeValueAsString(
            LogHeader.signed("export", party.identity, party.peers, (Stub) null, last, thief));
    assertThat(refusalAfter(lines -> lines.set(0, forged))).contains("header");

    var reissued = Identity.signed("cosigner", "cosigner", null, party.key, thief.publicKey());
    assertRefused(() -> Verifier.requireOf(List.of(reissued), logs(dir, export)));
    assertThat(assertRefused(() -> logs(dir, export, TestLog.usual("cosigner").export(9))))
        .contains("two audit keys");
  }

  @Test
  void archivesAndExportsJoinInAnyOrderAndMayOverlap() {
    Verdict whole = verify(dir, export);
    assertThat(verify(dir, party.lines(3, 3), party.lines(1, 1), party.lines(2, 2)))
        .isEqualTo(whole);
    assertThat(verify(dir, party.lines(2, 3), party.lines(1, 2), party.lines(2, 2), export))
        .isEqualTo(whole);
    assertThat(verify(dir, party.lines(2, 3)).logs().getFirst().since()).isEqualTo(TestLog.at(60));
    assertThat(assertRefused(() -> verify(dir, party.lines(1, 1), party.lines(3, 3))))
        .contains("a file is missing", "2 to 2");
  }

  @Test
  void twoPastsOfOnePartyFailTogether() {
    List<String> early = party.lines(1, 2);
    party.backTo(1).start(200).checkpoint(201);
    List<String> rewritten = party.export(210);
    assertThat(assertRefused(() -> verify(dir, export, rewritten))).contains("two checkpoints");
    assertThat(assertRefused(() -> verify(dir, early, rewritten))).contains("two checkpoints");
  }

  @Test
  void aFileAsPeopleSaveItReadsAsACleanOne() throws IOException {
    List<AuditRecord> clean = read(String.join("\n", export) + "\n");
    assertThat(clean).hasSize(RECORDS);
    assertThat(read(String.join("\n", export))).isEqualTo(clean);
    assertThat(read("\uFEFF" + String.join("\r\n", export) + "\r\n\r\n")).isEqualTo(clean);
    assertThat(read("\uFEFF\n" + String.join(" \n\t\n  ", export))).isEqualTo(clean);
    assertThat(read(String.join(" ".repeat(70_000) + "\n", export))).isEqualTo(clean);
    List<String> reordered =
        export.stream()
            .map(it -> Json.MAPPER.readValue(it, new TypeReference<TreeMap<String, Object>>() {}))
            .map(it -> Json.MAPPER.writeValueAsString(it.descendingMap()))
            .toList();
    assertThat(read(String.join("\n", reordered))).isEqualTo(clean);
  }

  @Test
  void aFileInAnotherFormIsNamed() throws IOException {
    String text = String.join("\n", export) + "\n";
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    assertThat(assertRefused(() -> read(packed.toByteArray()))).contains("compressed");
    assertThat(assertRefused(() -> read(text.getBytes(UTF_16)))).contains("UTF-16");
    assertThat(assertRefused(() -> read("\n"))).contains("empty");
    assertThat(assertRefused(() -> read("[\n" + export.get(1))))
        .contains("does not start as an export");
    assertThat(assertRefused(() -> read(text + text))).contains("each file on its own");
    assertThat(assertRefused(() -> read(text.replaceFirst("\"version\":1", "\"version\":2"))))
        .contains("audit format 2");
    assertThat(assertRefused(() -> read(export.getFirst() + "\n" + "x".repeat(5 << 20))))
        .contains("line 2", "limit of 4 MiB");
  }
}
