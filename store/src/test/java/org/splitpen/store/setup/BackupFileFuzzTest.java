package org.splitpen.store.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;

class BackupFileFuzzTest {
  private static final Identity PARTY =
      Identity.signed("cosigner", "b", null, ClientKey.generate(), null);
  private static final byte[] CONTENT = {1, 2, 3};

  @TempDir static Path dir;

  private static byte[] backupWith(String name) throws IOException {
    var files = new HashMap<>(Map.of(BackupFile.SETTINGS, CONTENT));
    files.put(BackupFile.IDENTITY, Identity.FORMAT.encode(PARTY));
    files.put(name, CONTENT);
    var out = new ByteArrayOutputStream();
    BackupFile.write(
        out,
        new BackupFile.Manifest(
            PartyRole.COSIGNER, PARTY.fingerprint(), Instant.EPOCH, true, false),
        files,
        Files.write(dir.resolve("input"), CONTENT));
    return out.toByteArray();
  }

  static Stream<byte[]> backups() throws IOException {
    return Stream.of(backupWith("hsm/tokens/a/b.object"));
  }

  static Stream<String> names() {
    return Stream.of("hsm/tokens/a/b.object", "hsm/tokens/../../../a", "hsm/", "admin.profile");
  }

  @MethodSource("backups")
  @FuzzTest
  void anyFileIsABackupOrABadFile(byte @NotNull [] content) throws IOException {
    unpack(content);
  }

  @MethodSource("names")
  @FuzzTest
  void noNameLeadsOutOfTheFolder(@NotNull String name) throws IOException {
    byte[] backup;
    try {
      backup = backupWith(name);
    } catch (IOException | IllegalArgumentException _) {
      // No ZIP file can have that name.
      return;
    }
    unpack(backup);
  }

  private static void unpack(byte[] content) throws IOException {
    Path around = dir.resolve("around");
    Path folder = Files.createDirectories(around.resolve("a/b/party"));
    try {
      BackupFile.unpack(Files.write(dir.resolve("input"), content), folder, folder.resolve("yaml"));
      assertThat(folder.resolve("yaml")).isRegularFile();
      assertThat(folder.resolve(BackupFile.DATABASE)).isRegularFile();
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_FILE);
    }
    try (Stream<Path> all = Files.walk(around)) {
      assertThat(all.filter(Files::isRegularFile).map(it -> folder.relativize(it).toString()))
          .allMatch(
              it -> it.matches("yaml|(manifest|identity).json|splitpen.db|hsm(.pin|/tokens/.+)"));
    } finally {
      SafeFiles.deleteTree(around);
    }
  }
}
