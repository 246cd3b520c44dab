package org.splitpen.ceremony.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Problem;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.wire.Writer;

class KitTest {
  private static final TwoHolders HOLDERS = new TwoHolders();
  private static final TwoHolders.Made WEB = HOLDERS.make("web", true);
  private static final TwoHolders.Made EARLY = HOLDERS.make("early", false);

  @TempDir Path dir;

  @BeforeEach
  void export() {
    HOLDERS.export(dir, WEB, EARLY);
  }

  private Path fileOf(TwoHolders.Made key) {
    return dir.resolve("keys", key.file().id() + ".json");
  }

  private void verify() {
    Kit kit = Kit.open(dir);
    kit.entries().forEach(entry -> kit.key(entry).verifyProofs());
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(this::verify).isInstanceOf(Problem.class).hasMessageContaining(cause);
  }

  private void replaceFirstBackup(TwoHolders.Made key, byte[] backup) throws IOException {
    byte[] second = Base64.getDecoder().decode(key.file().backups().get(1));
    Files.write(
        fileOf(key),
        KeyFile.of(key.commit(), key.file().ckaId(), HOLDERS.identities, List.of(backup, second))
            .encode());
  }

  private static void edit(Path file, String old, String with) throws IOException {
    Files.writeString(file, Files.readString(file).replace(old, with));
  }

  @Test
  void whatAStickOrASyncToolAddsIsNeitherReadNorCopied(@TempDir Path copy) throws IOException {
    String hash = Kit.open(dir).hash();
    for (String junk :
        List.of(
            ".DS_Store",
            "keys/._" + fileOf(WEB).getFileName(),
            "keys/Thumbs.db",
            "kit (conflicted copy).json")) {
      Files.writeString(dir.resolve(junk), "junk");
    }

    verify();
    Kit.open(dir).copyTo(copy);

    assertThat(Kit.open(copy).hash()).isEqualTo(hash);
    assertThat(copy.resolve("keys").toFile().list()).hasSize(2);
  }

  @Test
  void filesThatAnEditorSavedAgainStillOpen() throws IOException {
    try (var files = Files.walk(dir)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n") + "\r\n");
      }
    }
    assertThatCode(this::verify).doesNotThrowAnyException();
  }

  @Test
  void aMissingFileIsNamed() throws IOException {
    Files.delete(fileOf(EARLY));
    assertRefused("incomplete: it lacks the key early");
    Files.delete(dir.resolve("committees", TwoHolders.OPS.committee().hash() + ".json"));
    assertRefused("incomplete: it lacks a committee");
    Files.delete(dir.resolve("kit.json"));
    assertRefused("is not a kit");
  }

  @Test
  void aChangedListOrKeyIsRefused() throws IOException {
    edit(fileOf(WEB), "\"web\"", "\"shop\"");
    assertRefused("it was changed, or is the file of another key");
    Files.write(fileOf(WEB), EARLY.file().encode());
    assertRefused("it was changed, or is the file of another key");
    edit(dir.resolve("kit.json"), "\"web\"", "\"shop\"");
    assertRefused("changed after it was signed");
  }

  @Test
  void anotherCommitteeInTheListedOnesPlaceIsRefused() throws IOException {
    Committee other = LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo").committee();
    Files.write(
        dir.resolve("committees", TwoHolders.OPS.committee().hash() + ".json"), other.encode());
    assertRefused("another committee than the one listed");
    assertThatThrownBy(() ->
            new KitWriter(dir.resolve("new"), HOLDERS.contents(List.of(WEB.entry()), other))
                .export(_ -> WEB.file().encode()))
        .hasMessageContaining("lacks a committee that the key web is backed up to");
  }

  @Test
  void aSignedListCannotReachOutsideItsFolder() {
    var entry = new KitList.Entry("../../web", "web", "00", 1, 1, null);
    assertThatThrownBy(() -> new KitWriter(dir, HOLDERS.contents(List.of(entry))))
        .hasMessageContaining("has an id that is none");
  }

  @Test
  void aBackupThatTheSurvivorSignedInTheLostHoldersNameIsRefused() throws IOException {
    replaceFirstBackup(EARLY, resigned(EARLY, 2, _ -> {}));
    assertRefused("the backup of front is not signed by that holder");
  }

  @Test
  void aBackupThatItsHolderSignedButThatDoesNotOpenNamesThatHolder() throws IOException {
    replaceFirstBackup(EARLY, resigned(EARLY, 1, bytes -> bytes[bytes.length - 1] ^= 1));
    assertRefused("front signed a backup whose proof fails");
  }

  @Test
  void aBackupUnderAnotherLabelOrOneThatTheCommitDoesNotListIsRefused() throws IOException {
    for (byte[] backup :
        List.of(HOLDERS.backup(WEB.shares().get(0), 1), HOLDERS.backup(EARLY.shares().get(1), 2))) {
      replaceFirstBackup(EARLY, backup);
      assertRefused("the backup of front is of another share");
    }
    export();
    replaceFirstBackup(WEB, HOLDERS.backup(WEB.shares().get(0), 1));
    assertRefused("the backup of front is of another share");
  }

  @Test
  void aStrangersIdentityCannotStandForAHolders() throws IOException {
    List<byte[]> backups = WEB.file().backups().stream().map(Base64.getDecoder()::decode).toList();
    Files.write(
        fileOf(WEB),
        KeyFile.of(WEB.commit(), WEB.file().ckaId(), new TwoHolders().identities, backups)
            .encode());
    assertRefused("an identity is not that of the key's holder");
  }

  @Test
  void aResharedCommitteeTakesThePlaceOfItsOldEpoch() {
    Committee next = TwoHolders.OPS.reshared(2, "ana", "di").committee();
    new KitWriter(dir, HOLDERS.contents(List.of(WEB.entry(), EARLY.entry()), next))
        .update(_ -> new byte[0], _ -> false);
    verify();
    assertThat(dir.resolve("committees").toFile().list()).containsExactly(next.hash() + ".json");
  }

  @Test
  void anExportThatIsCutShortWhileKeysChangeCommitteeLeavesAWholeKit() throws IOException {
    Committee old = LocalCommittee.of("old", 2, List.of(Curve.P256), "ana", "bo").committee();
    Files.write(dir.resolve("committees", old.hash() + ".json"), old.encode());
    Files.write(
        dir.resolve("kit.json"),
        KitList.FORMAT.encode(HOLDERS.contents(List.of(WEB.entry()), old).list()));

    verify();
    assertThat(Kit.open(dir).committees())
        .extracting(Committee::name)
        .containsExactly("old", "ops");
  }

  @Test
  void aKitMovesOnlyForwardAndIsWholeAtEveryMoment() throws Exception {
    TwoHolders.Made next = HOLDERS.refresh(WEB);
    Kit opened = Kit.open(dir);
    opened.hash();

    Files.write(fileOf(WEB), next.file().encode());
    verify();
    assertThatThrownBy(opened::hash).hasMessageContaining("changed while the kit was being read");

    HOLDERS.export(dir, next, EARLY);
    assertThatThrownBy(this::export)
        .hasMessageContaining("the key web, at epoch 2, that this party lacks");
    assertThatThrownBy(() -> HOLDERS.export(dir, next))
        .hasMessageContaining("the key early, at epoch 1");
    verify();

    Files.write(fileOf(WEB), WEB.file().encode());
    assertRefused("older than the kit's list says");
  }

  /** The first holder's backup, changed, and signed by holder {@code signer}. */
  private static byte[] resigned(TwoHolders.Made key, int signer, Consumer<byte[]> change) {
    byte[] backup = Base64.getDecoder().decode(key.file().backups().getFirst());
    byte[] signed =
        Arrays.copyOf(backup, 3 + ByteBuffer.wrap(backup).getShort(1) + 256 * (66 + 128) + 64);
    change.accept(signed);
    byte[] statement =
        new Writer().bytes("splitpen/v1/backup\0".getBytes(UTF_8)).bytes(signed).finish();
    return new Writer()
        .bytes(signed)
        .sized(HOLDERS.signers.get(signer - 1).sign(statement))
        .finish();
  }
}
