package org.splitpen.store.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.store.TestFolder.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.auditfiles.AuditFile;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.profile.Profile;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.store.OwnRow;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.TestDatabase;
import org.splitpen.store.TestFolder;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.cards.CardBatches.CardBatch;
import org.splitpen.store.cards.CardBatches.Unspent;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.Move;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.sealing.Run;

/** Moves the coordinator of the frozen backup, which has two keys. */
class PartyMoveTest {
  @TempDir Path dir;
  private PartyFolder old;
  private PartyFolder fresh;
  private Key key;

  @BeforeEach
  void bringBack() throws IOException {
    old = PartyFolder.at(dir.resolve("old"));
    fresh = PartyFolder.at(dir.resolve("new"));
    BackupSetup.init(TestFolder.frozen("backup.zip", dir), options(old, null));
    key =
        in(
            old,
            store ->
                store.write(tables -> {
                  tables.suspension().end();
                  return tables.keys().all().getFirst();
                }));
  }

  private static Setup.Options options(PartyFolder to, PostgresAddress database) {
    return new Setup.Options(
        COORDINATOR, to.root(), null, null, null, null, null, null, null, database, null);
  }

  private PartyMove.Moved move(PostgresAddress database) {
    return PartyMove.run(old.root(), options(fresh, database), false);
  }

  private PartyMove.Moved moveAfresh(PostgresAddress database) {
    return PartyMove.run(old.root(), options(fresh, database), true);
  }

  private static <T> T in(PartyFolder folder, Function<Store, T> question) {
    try (Store store = TestFolder.open(folder)) {
      return question.apply(store);
    }
  }

  private void inOld(Consumer<Store> work) {
    try (Store store = TestFolder.open(old)) {
      work.accept(store);
    }
  }

  private void sql(String statement) {
    try (var database = new SqliteDatabase(old.database())) {
      database.submit(sql -> sql.update(statement)).join();
    }
  }

  private Problem assertRefused(ProblemType type, String cause) {
    Problem problem = assertFails(type, () -> move(null));
    assertThat(problem).hasMessageContaining(cause);
    assertThat(fresh.root()).doesNotExist();
    return problem;
  }

  private void assertOldIsWhole() {
    assertThat(in(old, OpenShares::check)).isEqualTo(2);
  }

  private void assertOldIsRetired() {
    assertThat(assertFails(ProblemType.BAD_FILE, old::config))
        .hasMessageContaining("has moved to " + fresh.root());
    try (Stream<Path> files = Files.walk(old.root().resolve("hsm/tokens"))) {
      assertThat(files.map(it -> it.getFileName().toString()).filter(it -> it.endsWith(".object")))
          .containsExactly("token.object");
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void sharesPinsAndTheLogGoAlongAndTheOldKeysAreDestroyed() throws IOException {
    Files.writeString(
        old.configFile(), "webhook-url-file: hook\nkit-dir: ../kit\n", StandardOpenOption.APPEND);
    SafeFiles.writePrivate(old.root().resolve("hook"), new byte[] {'x'});
    String pin = in(old, store -> store.pins().hash("1234"));
    Identity before = Identity.read(old.identityFile());

    Identity after = move(null).identity();

    assertOldIsRetired();
    assertThat(after.fingerprint()).isNotEqualTo(before.fingerprint());
    try (Store store = TestFolder.open(fresh)) {
      assertThat(store.pins().matches("1234", pin)).isTrue();
      Key moved = store.read(tables -> tables.keys().find(key.id())).orElseThrow();
      assertThat(moved.holders()).containsExactly(after.fingerprint(), key.holders().get(1));
      assertThat(moved.enabled()).isEqualTo(key.enabled());
      assertThat(moved.sharing().refreshDue()).isTrue();
      assertThat(store.notary().checkpoint().number()).isOne();
      assertThat(store.config().kitDir()).isEqualTo(dir.resolve("kit").toString());
    }
    assertThat(fresh.root().resolve("hook")).hasContent("x");
    assertThat(Profile.read(fresh.adminProfile()).party().fingerprint())
        .isEqualTo(after.fingerprint());
    try (Stream<Path> archives = Files.list(fresh.root().resolve("audit"))) {
      Log log = Log.of(archives.map(AuditFile::open).toList()).getFirst();
      var details = new StringBuilder();
      log.read(record -> details.append(record.detail()));
      assertThat(log.identity().fingerprint()).isEqualTo(before.fingerprint());
      assertThat(details).endsWith(after.fingerprint());
    }
    assertThat(move(null).identity().fingerprint()).isEqualTo(after.fingerprint());
    assertThat(
            PartyMove.run(fresh.root(), options(PartyFolder.at(dir.resolve("third")), null), false)
                .keys())
        .isEqualTo(2);
  }

  @Test
  void aCardsPresignaturesStayBehindAndItsLogGoesAlong() {
    var unspent = List.of(new Unspent(1, new byte[1]), new Unspent(2, new byte[1]));
    inOld(store ->
        store.change(tables -> {
          tables.cardBatches().put(new CardBatch("b", key.run(), "c", "c", 2, 2, true), unspent);
          tables.cardBatches().take(key.id(), 0, new byte[1]);
          tables.cardBatches().signed(key.id(), 1, Scalar.of(Curve.P256, 1));
        }));
    move(null);

    try (Store store = TestFolder.open(fresh)) {
      store.change(tables -> {
        assertThat(tables.cardBatches().take(key.id(), 0, new byte[1])).isEmpty();
        assertThat(tables.cardBatches().log(key.id())).hasSize(1);
      });
    }
  }

  @Test
  void aShareThatIsNotTheCommitsIsNotMoved() {
    inOld(store -> {
      byte[] one = new byte[Curve.named(key.curve()).orElseThrow().scalarBytes()];
      one[one.length - 1] = 1;
      byte[] sealed = store.shares().sealRestored(key.run(), one);
      store.change(tables -> tables.keys().put(key, sealed));
    });
    assertRefused(ProblemType.HSM_UNAVAILABLE, key.name() + ": it does not match");
    inOld(store -> store.shares().destroyAll(List.of(key.id())));
    assertRefused(ProblemType.HSM_UNAVAILABLE, "sealing key is missing");
  }

  @Tag("slow")
  @Test
  void aPartyWhoseHsmHasSharesThatMayYetCountStays() {
    var later = new Run(key.id(), key.run().epoch() + 1, 1);
    inOld(store ->
        store.change(tables -> {
          tables.runs().join(later, key.name(), key.holders().get(1));
          tables.runs().setState(later, Runs.State.PENDING);
        }));
    assertRefused(ProblemType.OUT_OF_STEP, "being made or refreshed");

    var forgotten = new Run("ab".repeat(16), 1, 1);
    inOld(store -> {
      store.change(tables -> tables.runs().setState(later, Runs.State.ABORTED));
      store.shares().seal(forgotten, new byte[32]);
    });
    assertRefused(ProblemType.OUT_OF_STEP, "the database does not know");

    inOld(store -> store.change(it -> it.runs().join(forgotten, "new", key.holders().get(1))));
    assertRefused(ProblemType.OUT_OF_STEP, "the database does not know");

    inOld(store -> {
      store.change(tables -> tables.runs().setState(forgotten, Runs.State.ABORTED));
      store.shares().seal(later, new byte[32]);
    });
    assertRefused(ProblemType.OUT_OF_STEP, "a later share of the key " + key.name());

    sql("insert into suspension values (0)");
    assertRefused(ProblemType.SUSPENDED, "suspended");
    assertOldIsWhole();
  }

  @Tag("slow")
  @Test
  void untilTheCommitTheOldPartyIsWholeAndTheDraftIsMadeAnew() {
    sql("create trigger halt before insert on departure begin select raise(abort, 'halt'); end");
    assertFails(ProblemType.STORE_UNAVAILABLE, () -> move(null));
    assertThat(assertFails(ProblemType.BAD_FILE, fresh::config))
        .hasMessageContaining("not finished");
    assertOldIsWhole();

    sql("drop trigger halt");
    assertThat(move(null).keys()).isEqualTo(2);
    assertOldIsRetired();
  }

  @Tag("slow")
  @Test
  void aChangeDuringTheMoveCallsItOff() {
    // Between the copy's last record and the commit, as a replica's would come.
    sql(
        "create trigger other after insert on audit_checkpoint begin insert into audit_record"
            + " (chain, number, time, notable, hash, body) values ('other', 1, 0, true, '', ''); end");
    assertRefused(ProblemType.OUT_OF_STEP, "another process used the party");
    assertOldIsWhole();
  }

  @Tag("slow")
  @Test
  void afterTheCommitThePartyGetsNoSecondSuccessorUnlessTheFirstIsLost() throws Exception {
    PostgresAddress to = TestDatabase.withTables(TestPostgres.shared().newDatabase(), dir);
    try (var server = TestPostgres.shared().connect(to)) {
      server.createStatement().execute("alter table peer add constraint no_room check (false)");
      assertThat(assertFails(ProblemType.STORE_UNAVAILABLE, () -> move(to)))
          .hasMessageContaining("neither folder serves");
      assertThat(assertFails(ProblemType.BAD_FILE, () -> TestFolder.open(old)))
          .hasMessageContaining("has moved");
      var elsewhere = options(PartyFolder.at(dir.resolve("elsewhere")), null);
      assertFails(ProblemType.BAD_FILE, () -> PartyMove.run(old.root(), elsewhere, true));

      SafeFiles.deleteTree(fresh.root());
      assertThat(assertRefused(ProblemType.BAD_FILE, "has moved").next()).contains("--afresh");
      assertFails(ProblemType.STORE_UNAVAILABLE, () -> moveAfresh(to));
      server.createStatement().execute("alter table peer drop constraint no_room");
    }
    String drafted = Identity.read(fresh.identityFile()).fingerprint();
    assertThat(move(to).identity().fingerprint()).isEqualTo(drafted);
    assertThat(fresh.database()).doesNotExist();
    assertOldIsRetired();
  }

  @Tag("slow")
  @Test
  void aPartyOnPostgresMovesOnlyOnceNoReplicaIsConnected() {
    DatabaseMove.run(old.root(), COORDINATOR, TestPostgres.shared().newDatabase());
    var replica = PartyFolder.at(dir.resolve("replica"));
    ReplicaSetup.init(
        old.root(),
        new Setup.Options(
            COORDINATOR,
            replica.root(),
            null,
            null,
            "https://b:2",
            null,
            null,
            null,
            null,
            null,
            null));
    try (var database = replica.openDatabase(replica.config())) {
      database.read(OwnRow::read);
      assertRefused(ProblemType.STORE_UNAVAILABLE, "in use by a replica");
    }

    assertThat(move(TestPostgres.shared().newDatabase()).keys()).isEqualTo(2);

    assertOldIsRetired();
    assertThat(assertFails(ProblemType.BAD_FILE, () -> TestFolder.open(replica)))
        .hasMessageContaining("has moved to " + fresh.root());
    List<String> urls = in(fresh, store -> store.read(tables -> tables.replicas().urls()));
    assertThat(urls).containsExactly(fresh.config().url());
  }

  @Tag("slow")
  @Test
  void theOldKeysStayWhileTheNewFolderDoesNotOpenEveryShare() throws IOException {
    // As after a crash just before the retirement.
    Path token = dir.resolve("token");
    Belongings.copy(old.root().resolve("hsm"), token);
    move(null);
    Files.move(old.movedFile(), fresh.movingFile());
    SafeFiles.deleteTree(old.root().resolve("hsm"));
    Files.move(token, old.root().resolve("hsm"));
    try (Store store = TestFolder.open(fresh)) {
      store.shares().destroyAll(List.of(key.id()));
    }

    assertFails(ProblemType.HSM_UNAVAILABLE, () -> move(null));

    // Whoever writes the row does not choose whose keys are destroyed.
    sql(
        "update departure set move = replace(move, '%s', 'splitpen/00000000')"
            .formatted(Move.in(fresh.movingFile()).orElseThrow().oldHsmPrefix()));
    assertFails(ProblemType.BAD_FILE, () -> move(null));

    SafeFiles.deleteTree(fresh.root());
    assertThat(moveAfresh(null).keys()).isEqualTo(2);
  }

  @Tag("slow")
  @Test
  void aReplicaThatOutlivesTheMoveStoresNothing() {
    DatabaseMove.run(old.root(), COORDINATOR, TestPostgres.shared().newDatabase());
    inOld(replica -> {
      var move = new Move(COORDINATOR, "old", "", "/srv/party", "", Instant.EPOCH);
      replica.change(tables -> tables.departure().set(move));

      assertThat(assertFails(ProblemType.BAD_FILE, () -> replica.change(Tables::countAdminReset)))
          .hasMessageContaining("has moved");
    });
  }

  @Test
  void nothingThatTheNewPartyNeedsMayLieInTheOldFolder() throws IOException {
    Path link = Files.createSymbolicLink(dir.resolve("link"), old.root());
    Path file = link.resolve("hsm.pin");
    for (Setup.Options options :
        List.of(
            TestFolder.options(link.resolve("new"), null, null),
            TestFolder.options(fresh.root(), null, file),
            options(
                fresh,
                new PostgresAddress("jdbc:postgresql://localhost:5432/party?user=me", file)))) {
      assertThat(
              assertFails(ProblemType.BAD_REQUEST, () -> PartyMove.run(old.root(), options, false)))
          .hasMessageContaining("within the folder that the party leaves");
    }
  }

  @Test
  void aSettingThatNamesTheOldFolderItselfIsRefused() throws IOException {
    Files.writeString(old.configFile(), "kit-dir: .\n", StandardOpenOption.APPEND);

    assertRefused(ProblemType.BAD_REQUEST, "names the party's folder itself");
  }

  @Test
  void aPrefixThatWouldReachOtherPartiesKeysIsRefused() {
    sql("update party set hsm_prefix = 'splitpen'");

    assertRefused(ProblemType.BAD_FILE, "prefix");
  }

  @Tag("slow")
  @Test
  void aRevokedAdministratorGetsNoProfile() {
    inOld(store -> store.change(Administrator::revokeAll));

    move(null);

    assertThat(fresh.adminProfile()).doesNotExist();
  }

  @Test
  void theFrozenRecordOfAMoveSaysWhereThePartyWent() throws IOException {
    TestFolder.frozen("moved.json", old.root());
    assertThat(assertFails(ProblemType.BAD_FILE, old::config))
        .hasMessage("the coordinator has moved to /srv/party, at 2026-12-30T01:20:00Z");
  }
}
