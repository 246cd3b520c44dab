package org.splitpen.store.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.store.TestFolder.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;
import org.splitpen.store.TestDatabase;
import org.splitpen.store.TestFolder;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.folder.PartyFolder;

class ReplicaSetupTest {
  @TempDir Path dir;

  private Setup.Options options(String name, String url, PostgresAddress database) {
    return new Setup.Options(
        COORDINATOR, dir.resolve(name), null, null, url, null, null, null, null, database, null);
  }

  private PartyFolder init(String name, PostgresAddress database) {
    Setup.init(options(name, "https://a:1", database));
    return PartyFolder.at(dir.resolve(name));
  }

  private static List<String> urlsOf(PartyFolder folder) {
    try (Store store = TestFolder.open(folder)) {
      return store.read(tables -> tables.replicas().urls());
    }
  }

  @Test
  void aReplicaHasItsPartysIdentityAndSettingsAndItsOwnAddress() throws IOException {
    PartyFolder first = init("first", TestPostgres.shared().newDatabase());
    Files.writeString(
        first.configFile(), "refresh-days: 9\nkit-dir: kit\n", StandardOpenOption.APPEND);
    ReplicaSetup.init(first.root(), options("second", "https://b:2", null));
    var second = PartyFolder.at(dir.resolve("second"));

    assertThat(second.identityFile()).hasSameBinaryContentAs(first.identityFile());
    assertThat(second.config().refreshDays()).isEqualTo(9);
    assertThat(second.config().kitDir()).isEqualTo(first.root().resolve("kit").toString());
    assertThat(urlsOf(second)).containsExactly("https://a:1", "https://b:2");
    assertThat(first.root()).isDirectoryNotContaining("glob:**/splitpen.db*");
  }

  @Test
  void aReplicaWithAnotherHsmOrDatabaseIsRefusedAndChangesNothing() throws IOException {
    PostgresAddress database = TestPostgres.shared().newDatabase();
    PostgresAddress others = TestPostgres.shared().newDatabase();
    PartyFolder first = init("first", database);
    PartyFolder other = init("other", others);
    var wrongHsm = PartyFolder.at(Files.createDirectory(dir.resolve("wrong")));
    Files.copy(first.identityFile(), wrongHsm.identityFile());
    wrongHsm.writeConfig(other.config().leaving(other.root()).with("database", database.url()));

    assertThat(
            assertFails(
                ProblemType.HSM_UNAVAILABLE,
                () -> ReplicaSetup.init(wrongHsm.root(), options("new", "https://b:2", null))))
        .hasMessageContaining("does not have this party's key");
    assertFails(
        ProblemType.BAD_FILE,
        () -> ReplicaSetup.init(first.root(), options("new", "https://b:2", others)));
    assertFails(
        ProblemType.BAD_REQUEST,
        () -> ReplicaSetup.init(first.root(), options("new", "https://a:1", null)));
    assertThat(assertFails(ProblemType.STORE_UNAVAILABLE, () -> init("new", database)))
        .hasMessageContaining("is in use");
    assertThat(dir.resolve("new")).doesNotExist();
    assertThat(List.of(urlsOf(first), urlsOf(other))).containsOnly(List.of("https://a:1"));
  }

  @Test
  void aPartyOnSqliteHasNoReplicaUntilItIsMoved() throws IOException {
    PartyFolder first = init("first", null);
    Files.writeString(first.configFile(), "# Ask the night shift.", StandardOpenOption.APPEND);
    var replica = options("second", "https://b:2", null);

    assertThat(
            assertFails(ProblemType.BAD_REQUEST, () -> ReplicaSetup.init(first.root(), replica))
                .next())
        .contains("move-database");
    Path old = DatabaseMove.run(first.root(), COORDINATOR, TestPostgres.shared().newDatabase());
    ReplicaSetup.init(first.root(), replica);

    assertThat(old).exists();
    assertThat(first.database()).doesNotExist();
    assertThat(first.configFile()).content().contains("# Ask the night shift.\n");
    assertThat(urlsOf(first)).hasSize(2);
  }

  @Test
  void aMoveThatFailsLeavesThePartyOnSqliteAndCanBeTriedAgain() throws Exception {
    PartyFolder first = init("first", null);
    PostgresAddress to = TestDatabase.withTables(TestPostgres.shared().newDatabase(), dir);
    try (var server = TestPostgres.shared().connect(to)) {
      server
          .createStatement()
          .execute("alter table audit_record add constraint no_room check (false)");
      assertFails(
          ProblemType.STORE_UNAVAILABLE, () -> DatabaseMove.run(first.root(), COORDINATOR, to));
      assertThat(first.config().database()).isNull();
      assertThat(urlsOf(first)).isEmpty();
      server.createStatement().execute("alter table audit_record drop constraint no_room");
    }
    DatabaseMove.run(first.root(), COORDINATOR, to);

    assertThat(urlsOf(first)).containsExactly("https://a:1");
  }
}
