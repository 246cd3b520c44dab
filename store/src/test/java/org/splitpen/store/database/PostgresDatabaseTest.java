package org.splitpen.store.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.api.ProblemType.STORE_UNAVAILABLE;
import static org.splitpen.store.TestFolder.assertFails;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;
import org.splitpen.store.TestDatabase;
import org.splitpen.store.TestPostgres;

class PostgresDatabaseTest {
  private final TestPostgres server = TestPostgres.shared();

  @TempDir Path dir;

  private static CompletableFuture<Integer> raise(Database database, String text) {
    return database.submit(sql -> sql.update("insert into alarm (time, text) values (0, ?)", text));
  }

  private static List<String> alarms(Database database) {
    return database.read(sql -> sql.list("select text from alarm", row -> row.getString(1)));
  }

  private static String refusal(PostgresAddress address) {
    return assertFails(STORE_UNAVAILABLE, () -> PostgresDatabase.open(address).close()).detail();
  }

  @Test
  void aReplicaThatStallsInATransactionLosesItAndHoldsNobodyUp() {
    var opener = TestDatabase.POSTGRES.create(dir);
    try (var stalling = opener.get();
        var other = opener.get()) {
      var begun = new CompletableFuture<Boolean>();
      var resumed = new CompletableFuture<Boolean>();
      var stalled =
          stalling.submit(sql -> {
            sql.update("insert into alarm (time, text) values (0, 'stalled')");
            begun.complete(true);
            return resumed.join();
          });
      begun.join();
      try {
        Store.await(raise(other, "other"));
      } finally {
        resumed.complete(true);
      }

      assertFails(STORE_UNAVAILABLE, () -> Store.await(stalled));
      Store.await(raise(stalling, "resumed"));
      assertThat(alarms(other)).containsExactlyInAnyOrder("other", "resumed");
    }
  }

  @Test
  void aReplicasClaimHoldsForOthersUntilItsProcessEnds() {
    var opener = TestDatabase.POSTGRES.create(dir);
    try (var other = opener.get()) {
      Database first = opener.get();
      first.exclusively(
          "a",
          () -> {
            assertThat(other.exclusively("a", () -> {})).isFalse();
            first.close();
            await().until(() -> other.exclusively("a", () -> {}));
          });
    }
  }

  @Test
  void whatWasCommittedOutlivesACrashAndServiceResumesUnaided() {
    try (var own = new TestPostgres();
        var database = PostgresDatabase.open(TestDatabase.withTables(own.newDatabase(), dir))) {
      Store.await(raise(database, "before"));
      database.exclusively("a", () -> {});
      own.crash();
      assertFails(STORE_UNAVAILABLE, () -> Store.await(raise(database, "meanwhile")));
      assertFails(STORE_UNAVAILABLE, () -> database.exclusively("a", () -> {}));
      own.start();

      await()
          .atMost(Duration.ofSeconds(30))
          .ignoreExceptions()
          .until(() -> Store.await(raise(database, "after")) == 1);
      assertThat(alarms(database)).containsOnly("before", "after");
      assertThat(database.exclusively("a", () -> {})).isTrue();

      PostgresAddress unsafe = own.newDatabase();
      own.run("alter system set fsync = off");
      own.run("select pg_reload_conf()");
      await().untilAsserted(() -> assertThat(refusal(unsafe)).contains("fsync off"));
    }
  }

  @Test
  void aCommitWaitsForTheDiskWhateverTheServersDefault() {
    PostgresAddress address = TestDatabase.withTables(server.newDatabase(), dir);
    server.run(
        "alter database %s set synchronous_commit = off".formatted(TestPostgres.nameOf(address)));
    try (var database = PostgresDatabase.open(address)) {
      assertThat(
              Store.<List<String>>await(
                  database.submit(
                      sql -> sql.list("show synchronous_commit", row -> row.getString(1)))))
          .containsExactly("on");
    }
  }

  @Test
  void aLostDatabaseDoesNotComeBackEmpty() throws Exception {
    PostgresAddress address = server.newDatabase();

    assertThat(refusal(address)).contains("is empty");
    try (var sql = new Sql(server.connect(address), Dialect.POSTGRES)) {
      assertThat(sql.exists("select 1 from pg_tables where schemaname = 'public'")).isFalse();
      sql.update("create table somebody_elses (a text)");
    }
    assertThat(assertFails(STORE_UNAVAILABLE, () -> PostgresDatabase.requireUnused(address)))
        .hasMessageContaining("is in use");
  }

  @Test
  void aDatabaseThatCannotBeUsedIsRefusedWithItsCause() {
    Path wrong = dir.resolve("password");
    SafeFiles.writePrivate(wrong, "not the secret\r\n".getBytes(UTF_8));
    String nobody = "jdbc:postgresql://127.0.0.1:%d/a".formatted(TestPostgres.freePort());

    assertThat(refusal(new PostgresAddress(nobody, null))).contains("refused");
    assertThat(refusal(new PostgresAddress(server.newDatabase().url(), wrong)))
        .contains("password authentication failed")
        .doesNotContain("not the secret");
    assertThat(refusal(server.newDatabase("template template0 encoding LATIN1 locale 'C'")))
        .contains("not in UTF-8");
  }
}
