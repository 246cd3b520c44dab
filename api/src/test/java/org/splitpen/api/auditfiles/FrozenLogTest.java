package org.splitpen.api.auditfiles;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Fixtures;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.identity.Identity;

class FrozenLogTest {
  private static List<String> lines(String name) {
    return Fixtures.text("audit/" + name + ".jsonl").lines().toList();
  }

  @Test
  void filesFromFormatOneStillVerify(@TempDir Path dir) {
    List<Log> logs = TestLog.logs(dir, lines("coordinator"), lines("archive"), lines("cosigner"));
    Verdict verdict = Verifier.verify(logs, dir);
    assertThat(verdict).returns(true, Verdict::ok).returns(2L, Verdict::matched);
    assertThat(verdict.logs()).extracting(Verdict.Summary::records).containsExactly(11L, 11L);
    assertThat(verdict.logs()).extracting(Verdict.Summary::keptUntil).doesNotContainNull();

    var cosigner = Identity.FORMAT.decode(Fixtures.bytes("audit/cosigner.identity.json"), "it");
    Verifier.requireOf(List.of(cosigner), logs.subList(1, 2));
    var records = new ArrayList<AuditRecord>();
    logs.getLast().read(records::add);
    assertThat(records)
        .filteredOn(AuditRecord::allowsSignature)
        .first()
        .returns("=Žofie <b>\"web\"</b>", AuditRecord::keyName)
        .returns(
            "7692c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed",
            AuditRecord::digest);
  }
}
