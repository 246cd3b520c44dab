package org.splitpen.api.auditfiles;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Fixtures;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;

class AuditFileFuzzTest {
  private static final byte[] EXPORT = Fixtures.bytes("audit/coordinator.jsonl");

  private static List<AuditRecord> signed;

  static Stream<byte[]> seeds() {
    return Stream.of(EXPORT);
  }

  @MethodSource("seeds")
  @FuzzTest
  void noEditChangesWhatAnExportSays(byte[] content) throws IOException {
    if (signed == null) {
      signed = read(EXPORT);
    }
    try {
      assertThat(read(content)).isEqualTo(signed);
    } catch (Problem problem) {
      assertThat(problem.type()).isIn(ProblemType.BAD_AUDIT_LOG, ProblemType.BAD_FILE);
    }
  }

  private static List<AuditRecord> read(byte[] content) throws IOException {
    Path file = Files.write(Files.createTempFile("splitpen", ".jsonl"), content);
    try {
      var records = new ArrayList<AuditRecord>();
      Log.of(List.of(AuditFile.open(file))).getFirst().read(records::add);
      return records;
    } finally {
      Files.delete(file);
    }
  }
}
