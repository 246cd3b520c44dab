package org.splitpen.ceremony;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.custodian.Custodian;
import org.splitpen.ceremony.custodian.Vault;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.CeremonyKey;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.ceremony.folder.Piece;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.ceremony.summary.Summary;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;

/**
 * One committee's life as format 1 wrote it, and ana's folder with her key of the setup left in.
 */
class FrozenFoldersTest {
  static final Path FROZEN = Path.of("src/test/resources/format-1/ceremony");

  @ParameterizedTest
  @ValueSource(strings = {"setup", "repair", "reshare", "restore", "holder-repair"})
  void aFinishedFolderStillVerifiesUnderItsWords(String name) {
    var folder = open(name);

    assertThat(Summary.of(folder, Ceremonies.review(folder)).words())
        .isEqualTo(Tree.json(FROZEN.resolve("words.json")).get(name).asString());
  }

  @Test
  void aKitOfAKeyWithoutBackupsStillOpens() {
    var folder = open("holder-repair");
    var planned = folder.plan().signingShares().orElseThrow();
    var kit = folder.kit(planned.kit());

    assertThat(kit.entries()).singleElement().matches(it -> it.lacksBackups());
    assertThat(kit.key(kit.entries().getFirst()).commit().key())
        .matches(planned.keys().getFirst()::describes);
  }

  @Test
  void itsCommitteesStillOpen() {
    Committee first = Committee.read(open("setup").result());
    Committee repaired = Committee.read(open("repair").result());
    Committee second = Committee.read(open("reshare").result());

    assertThat(repaired.hash()).isEqualTo(first.hash());
    assertThat(repaired.member(3).identity()).isEqualTo(open("repair").plan().target());
    assertThat(second.id()).isEqualTo(first.id());
    assertThat(second.epoch()).isEqualTo(2);
  }

  @Test
  void aCustodiansFolderStillOpensHerShareAndHerPieces(@TempDir Path scratch) {
    Path dir = Tree.copy(FROZEN.resolve("ana"), scratch);
    var ana =
        new Person(
            Custodian.open(dir, (_, salt) -> new Vault(Room.PASSPHRASE, salt), Disk.DURABLE), dir);
    var setup = open("setup");
    Committee committee = Committee.read(setup.result());
    var key = new CeremonyKey(ana.seed(setup).orElseThrow(), setup.planHash());
    var sum = SecretScalar.zero(Curve.P256);
    for (Member dealer : committee.members()) {
      var address =
          new Piece.Address(
              setup.planHash(),
              "deal-custodian-" + dealer.index(),
              "custodian-1-p-256",
              "custodian-1");
      Piece piece =
          key.decrypt(
                  dealer.identity(),
                  address,
                  setup.files().readPiece(address.message(), address.name()))
              .orElseThrow();
      sum.add(SecretScalar.importFrom(Curve.P256, piece.content()));
    }

    assertThat(List.of(sum, ana.shares(committee).getFirst()))
        .allMatch(share -> share.isLogOf(committee.keys().getFirst().publicShare(1)));
    assertThat(
            Ceremonies.next(
                    open(Tree.copy(setup.path(), scratch.resolve("setup"))),
                    ana.self,
                    ana,
                    InstantSource.system())
                .done())
        .isTrue();
  }

  static CeremonyFolder open(String name) {
    return open(FROZEN.resolve(name));
  }

  private static CeremonyFolder open(Path folder) {
    return CeremonyFolder.open(folder, Disk.DURABLE);
  }
}
