package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.api.ProblemType;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.backup.Label;

/** A coordinator that wants the cosigner's share, or a key that cannot be restored. */
class DishonestBackupTest extends WithPair {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Point own;
  private Point peers;
  private Point unknown;
  private Rogue rogue;

  @BeforeAll
  void addCommittees() {
    own = recoveryKey("own", it -> cosigner.add(it, false));
    peers = recoveryKey("peers", it -> cosigner.add(it, true));
    unknown = recoveryKey("unknown", _ -> {});
  }

  private static Point recoveryKey(String name, Consumer<LocalCommittee> adding) {
    var committee = LocalCommittee.of(name, 2, List.of(Curve.P256), "ana", "bo");
    adding.accept(committee);
    return committee.committee().on(Curve.P256).orElseThrow().publicKey();
  }

  @BeforeEach
  void enrol() {
    rogue = new Rogue(cosigner);
  }

  @AfterEach
  void leave() {
    rogue.close();
  }

  private Proposal propose(Point its, Point victims) {
    Proposal plain = rogue.propose();
    return new Proposal(
        plain.keyId(),
        plain.keyName(),
        plain.curve(),
        plain.protocol(),
        1,
        1,
        plain.holders(),
        List.of(its, victims),
        null);
  }

  private byte[] backup(SharedKey key, SecretScalar share, String name, Point to) {
    return Backup.make(new Label(key, 1, name, "", to), share, rogue.key::sign, RANDOM).encode();
  }

  /** The same P-256 backup, changed and signed again. */
  private byte[] resigned(byte[] backup, Consumer<ByteBuffer> change) {
    byte[] signed =
        Arrays.copyOf(backup, labelEnd(ByteBuffer.wrap(backup)) + 256 * (66 + 128) + 64);
    change.accept(ByteBuffer.wrap(signed));
    byte[] statement =
        new Writer().bytes("splitpen/v1/backup\0".getBytes(UTF_8)).bytes(signed).finish();
    return new Writer().bytes(signed).sized(rogue.key.sign(statement)).finish();
  }

  private static int labelEnd(ByteBuffer backup) {
    return 3 + Short.toUnsignedInt(backup.getShort(1));
  }

  private byte[] spoiled(NewShare share) {
    byte[] spoiled =
        resigned(
            backup(share.key(), share.share(), "rogue", peers),
            bytes -> bytes.putLong(bytes.limit() - 8, 1));
    assertThatCode(() -> Backup.signedLabel(spoiled)).doesNotThrowAnyException();
    return spoiled;
  }

  private void assertRefusedAtPrepare(Function<Rogue.Dealt, List<byte[]>> backups)
      throws Exception {
    Proposal proposal = propose(peers, own);
    byte[] message = BackupSet.pack(backups.apply(rogue.deal(proposal)));

    assertThat(
            assertFails(
                    ProblemType.PEER_FAULT, () -> rogue.send(proposal, RunAction.PREPARE, message))
                .detail())
        .contains("backup");

    assertThat(cosigner.store.shares().highest(proposal.keyId().hex())).isEmpty();
    cosigner.forgetWhenFaultsHappened();
  }

  @Test
  void theCosignerEncryptsItsShareOnlyToACommitteeOfItsOwn() throws Exception {
    for (Proposal proposal :
        List.of(propose(own, unknown), propose(own, peers), propose(unknown, own))) {
      assertFails(ProblemType.UNPINNED_COMMITTEE, () -> rogue.send(proposal));
    }
    Proposal made = rogue.createKey().proposal();
    for (Point committee : List.of(unknown, peers)) {
      assertFails(
          ProblemType.UNPINNED_COMMITTEE,
          () -> rogue.send(made, RunAction.BACK_UP, committee.encode()));
    }
  }

  @Test
  void aBackupToAnotherCommitteeOrUnderAnotherName() throws Exception {
    assertRefusedAtPrepare(it ->
        List.of(
            resigned(
                backup(it.share().key(), it.share().share(), "rogue", peers),
                bytes -> bytes.put(labelEnd(bytes) - 65, own.encode())),
            it.reply()));
    assertRefusedAtPrepare(
        it -> List.of(backup(it.share().key(), it.share().share(), "cosigner", peers), it.reply()));
  }

  @Test
  void aBackupOfAnotherKeyOrHolderOrNone() throws Exception {
    NewShare other = rogue.deal(propose(peers, own)).share();
    assertRefusedAtPrepare(
        it -> List.of(backup(other.key(), other.share(), "rogue", peers), it.reply()));
    assertRefusedAtPrepare(it -> List.of(it.reply(), it.reply()));
    assertRefusedAtPrepare(_ -> List.of());
  }

  @Test
  void aSignedBackupWhoseProofFails() throws Exception {
    assertRefusedAtPrepare(it -> List.of(spoiled(it.share()), it.reply()));
  }

  @Test
  void aLateBackupMustGoToAPinnedCommitteeAndNoRefreshMayDropIt() throws Exception {
    Rogue.Decided run = rogue.createKey();
    SharedKey key = run.commit().key();
    byte[] theirs = rogue.send(run.proposal(), RunAction.BACK_UP, own.encode());
    Consumer<Point> keep =
        to ->
            rogue.send(
                run.proposal(),
                RunAction.KEEP_BACKUPS,
                BackupSet.pack(List.of(backup(key, run.share(), "rogue", to), theirs)));
    assertFails(ProblemType.UNPINNED_COMMITTEE, () -> keep.accept(unknown));
    keep.accept(peers);

    Proposal bare = Proposal.toRefresh(key, 1, List.of());

    assertThat(assertFails(ProblemType.UNPINNED_COMMITTEE, () -> rogue.send(bare)).detail())
        .contains("without a backup");
  }

  @Test
  void backupsThatAHolderLostMustBeTheOnesThatItSignedFor() throws Exception {
    Proposal proposal = propose(peers, own);
    Rogue.Dealt dealt = rogue.deal(proposal);
    Supplier<List<byte[]>> backups =
        () ->
            List.of(
                backup(dealt.share().key(), dealt.share().share(), "rogue", peers), dealt.reply());
    List<byte[]> agreed = backups.get();
    Prepared prepared = dealt.share().prepare(new byte[0], agreed, rogue.key::sign);
    byte[] theirs = rogue.send(proposal, RunAction.PREPARE, BackupSet.pack(agreed));
    rogue.send(
        proposal,
        RunAction.COMMIT,
        Commit.of(prepared, List.of(prepared.encode(), theirs)).encode());

    assertFails(
        ProblemType.PEER_FAULT,
        () -> rogue.send(proposal, RunAction.KEEP_BACKUPS, BackupSet.pack(backups.get())));
  }

  @Test
  void aSecondGenerationCannotTakeTheIdOfAKeyThatTheDatabaseForgot() throws Exception {
    Proposal first = rogue.decide().proposal();
    cosigner.sql("delete from key_run where key_id = ?", first.keyId().hex());
    var second =
        new Proposal(
            first.keyId(), "again", first.curve(), first.protocol(), 1, 2, first.holders());

    assertThat(assertFails(ProblemType.OUT_OF_STEP, () -> rogue.send(second)).detail())
        .contains("never used");
  }

  @Test
  void aRefreshOfAnotherCoordinatorsKeyIsRefused() throws Exception {
    try (var victim = new Rogue(cosigner)) {
      SharedKey key = victim.createKey().commit().key();
      Proposal usurped = Proposal.toRefresh(key.heldBy(rogue.propose().holders()), 1, List.of());

      assertFails(ProblemType.OUT_OF_STEP, () -> rogue.send(usurped));
      assertFails(
          ProblemType.UNKNOWN_KEY,
          () -> rogue.send(key.proposal(), RunAction.BACK_UP, own.encode()));
    }
  }

  @Test
  void aThiefCannotUseUpTheAttemptsOfARefresh() throws Exception {
    SharedKey key = rogue.createKey().commit().key();
    Proposal last = Proposal.toRefresh(key, Integer.MAX_VALUE, List.of());
    assertThat(assertFails(ProblemType.OUT_OF_STEP, () -> rogue.send(last)).detail())
        .contains("higher than the clock allows");

    Proposal next = Proposal.toRefresh(key, 1, List.of());
    assertThat(rogue.send(next)).isNotEmpty();
  }

  @Test
  void aRunThatIsLeftUndecidedDoesNotKeepACommitteeFromRetiring() throws Exception {
    Point exposed = recoveryKey("exposed", it -> cosigner.add(it, false));
    Proposal proposal = propose(peers, exposed);
    Rogue.Dealt dealt = rogue.deal(proposal);
    rogue.send(
        proposal,
        RunAction.PREPARE,
        BackupSet.pack(
            List.of(
                backup(dealt.share().key(), dealt.share().share(), "rogue", peers),
                dealt.reply())));

    Desk.of(cosigner).run("committee", "retire", "exposed").succeeds();
  }

  @Test
  void aCommitThatWasHeldBackUntilTheKeyHadBackupsRaisesAnAlarm() throws Exception {
    Rogue.Decided run = rogue.createKey();
    SharedKey key = run.commit().key();
    Proposal bare = Proposal.toRefresh(key, 1, List.of());
    Rogue.Dealt dealt =
        rogue.deal(
            bare,
            Generation.refresh(bare, key, 1, run.share()::secretCopy, rogue.key::sign, RANDOM));
    Prepared prepared = dealt.share().prepare(new byte[0], List.of(), rogue.key::sign);
    byte[] theirs = rogue.send(run.proposal(), RunAction.BACK_UP, own.encode());
    rogue.send(
        run.proposal(),
        RunAction.KEEP_BACKUPS,
        BackupSet.pack(List.of(backup(key, run.share(), "rogue", peers), theirs)));

    rogue.send(
        bare,
        RunAction.COMMIT,
        Commit.of(prepared, List.of(prepared.encode(), dealt.reply())).encode());

    assertThat(cosigner.alarms()).singleElement().asString().contains("without a backup");
  }
}
