package org.splitpen.store.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.store.TestFolder.assertFails;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.TestFolder;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.keys.Key;

class BackupSetupTest {
  @TempDir Path dir;

  private Setup.Options options(PartyRole role, String name, boolean postgres) {
    var database = postgres ? TestPostgres.shared().newDatabase() : null;
    return new Setup.Options(
        role, dir.resolve(name), null, null, null, null, null, null, null, database, null);
  }

  /** A coordinator with two keys and its SoftHSM. */
  private Path frozen() throws IOException {
    return TestFolder.frozen("backup.zip", dir);
  }

  private <T> T in(String name, Function<Store, T> question) {
    try (Store store = TestFolder.open(PartyFolder.at(dir.resolve(name)))) {
      return question.apply(store);
    }
  }

  private static List<Object> keysAndCommits(Store store) {
    return store.read(tables ->
        tables.keys().all().stream()
            .<Object>map(
                key -> List.of(key, Arrays.toString(tables.runs().commit(key.run()).orElseThrow())))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"false, true", "true, false"})
  void theFrozenBackupOpensAndGoesWholeThroughEitherDatabase(boolean first, boolean second)
      throws IOException {
    BackupSetup.init(frozen(), options(COORDINATOR, "first", first));
    Path file = dir.resolve("again.zip");
    Files.createFile(dir.resolve("first/hsm/tokens/.left-by-a-crash"));
    assertThat(PartyBackup.write(dir.resolve("first"), COORDINATOR, file).hasPin()).isTrue();
    var restored = BackupSetup.init(file, options(COORDINATOR, "second", second));

    assertThat(restored.withoutShare()).isEmpty();
    assertThat(in("second", BackupSetupTest::keysAndCommits))
        .hasSize(2)
        .isEqualTo(in("first", BackupSetupTest::keysAndCommits));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(dir).isDirectoryNotContaining("glob:**/.splitpen*");
    in("second", store -> assertFails(ProblemType.SUSPENDED, store::requireConfirmed));
  }

  @Test
  void aRestoreCountsAboveTheAdminResetsThatItHasForgotten() throws IOException {
    long minutes = Instant.now().getEpochSecond() / 60;
    BackupSetup.init(frozen(), options(COORDINATOR, "first", false));

    int count = in("first", store -> store.read(Tables::adminResets));

    assertThat(count).isGreaterThanOrEqualTo((int) minutes);
  }

  @Test
  void keysThatTheHsmCannotUnsealAreNamed() throws IOException {
    BackupSetup.init(frozen(), options(COORDINATOR, "first", false));
    Key lost =
        in(
            "first",
            store -> {
              Key key = store.read(tables -> tables.keys().all()).getFirst();
              store.shares().destroyAll(List.of(key.id()));
              return key;
            });
    Path file = dir.resolve("again.zip");
    PartyBackup.write(dir.resolve("first"), COORDINATOR, file);

    assertThat(BackupSetup.init(file, options(COORDINATOR, "second", false)).withoutShare())
        .containsExactly(lost.name());
  }

  @Test
  void whatIsNoBackupOfThisPartyIsRefusedAndLeavesNothing() throws IOException {
    Path file = frozen();
    var options = options(COORDINATOR, "new", false);
    assertFails(
        ProblemType.BAD_REQUEST,
        () -> BackupSetup.init(file, options(PartyRole.COSIGNER, "new", false)));
    try (var zip = FileSystems.newFileSystem(file)) {
      Files.writeString(zip.getPath("admin.profile"), "planted");
    }
    assertThat(assertFails(ProblemType.BAD_FILE, () -> BackupSetup.init(file, options)))
        .hasMessageContaining("a file that no backup has");
    try (var zip = FileSystems.newFileSystem(frozen())) {
      Path manifest = zip.getPath("manifest.json");
      Files.writeString(
          manifest, Files.readString(manifest).replace("\"version\" : 1", "\"version\" : 2"));
    }
    assertThat(assertFails(ProblemType.BAD_FILE, () -> BackupSetup.init(file, options)))
        .hasMessageContaining("format 2");

    assertThat(dir.resolve("new")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "hsm.pin, -1, not those that its manifest names",
    "hsm/tokens/a/b, 2000000, far too large",
    "identity.json, -1, it has no identity.json"
  })
  void aBackupWithAFileMissingOrBloatedIsRefused(String name, int size, String cause)
      throws IOException {
    Path file = frozen();
    try (var zip = FileSystems.newFileSystem(file)) {
      if (size < 0) {
        Files.delete(zip.getPath(name));
      } else {
        Files.createDirectories(zip.getPath(name).getParent());
        Files.write(zip.getPath(name), new byte[size]);
      }
    }
    assertThat(assertFails(ProblemType.BAD_FILE, () -> unpack(Files.readAllBytes(file), "new")))
        .hasMessageContaining(cause);
  }

  @Test
  void aFileIsNotUnpackedPastTheSizeThatItClaims() throws IOException {
    byte[] backup = Files.readAllBytes(frozen());
    // The database is the last in the list of files, where its size comes 22 bytes before its name.
    int name = new String(backup, ISO_8859_1).lastIndexOf(BackupFile.DATABASE);
    ByteBuffer.wrap(backup).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, 100);

    assertFails(ProblemType.BAD_FILE, () -> unpack(backup, "new"));
    assertThat(dir.resolve("new/splitpen.db")).isEmptyFile();
  }

  @Test
  void aRestoreKeepsItsUrlAndTokenAndABackupReplacesNoneOfItsFiles() throws IOException {
    Path first = dir.resolve("first");
    Path file = frozen();
    assertFails(
        ProblemType.BAD_REQUEST,
        () ->
            BackupSetup.init(
                file, TestFolder.options(first, "pkcs11:token=a?module-path=/a", null)));
    BackupSetup.init(
        file,
        new Setup.Options(
            COORDINATOR, first, null, null, null, "0.0.0.0:9", null, null, null, null, null));
    assertThat(PartyFolder.at(first).config().listen()).isEqualTo("0.0.0.0:9");
    assertThat(PartyFolder.at(first).config().url()).doesNotEndWith(":9");

    Path link = Files.createSymbolicLink(dir.resolve("link"), first);
    for (String own : List.of("splitpen.db", "hsm.pin", "hsm/tokens/backup.zip")) {
      assertFails(
          ProblemType.BAD_REQUEST, () -> PartyBackup.write(first, COORDINATOR, link.resolve(own)));
    }
  }

  @Test
  void aDamagedBackupIsRefusedOrUnpacksAsItWas() throws IOException {
    byte[] good = Files.readAllBytes(frozen());
    Path clean = unpack(good, "clean");
    var random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 40; i++) {
      byte[] bad = Arrays.copyOf(good, i % 4 == 0 ? random.nextInt(1, good.length) : good.length);
      // Half in the last kilobytes, where the list of files is.
      bad[bad.length - 1 - random.nextInt(i % 2 == 0 ? bad.length : 3000)] ^= (byte) (1 << (i % 8));
      try {
        assertThat(unpack(bad, "try" + i)).hasSameBinaryContentAs(clean);
      } catch (Problem _) {
        refused++;
      }
    }

    assertThat(refused).isGreaterThan(10);
  }

  private Path unpack(byte[] backup, String name) throws IOException {
    Path folder = Files.createDirectory(dir.resolve(name));
    BackupFile.unpack(Files.write(dir.resolve("try.zip"), backup), folder, folder.resolve("yaml"));
    return folder.resolve(BackupFile.DATABASE);
  }
}
