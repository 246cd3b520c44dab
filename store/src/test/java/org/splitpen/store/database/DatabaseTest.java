package org.splitpen.store.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;
import org.splitpen.store.TestDatabase;

@ParameterizedClass
@EnumSource(TestDatabase.class)
class DatabaseTest {
  @Parameter TestDatabase kind;
  @TempDir Path dir;

  @Test
  void aTransactionThatFailsTakesNoneOfItsGroupWithIt() {
    try (var database = kind.create(dir).get()) {
      var held = new CompletableFuture<Boolean>();
      var first = database.submit(_ -> held.join());
      var group =
          IntStream.range(0, 3)
              .mapToObj(i ->
                  database.submit(sql -> {
                    sql.update("insert into alarm (time, text) values (?, ?)", i, "a \0 b");
                    if (i == 1) {
                      throw Problem.badRequest("no", "none");
                    }
                    return i;
                  }))
              .toList();
      held.complete(true);

      assertThat(List.of(Store.await(first), Store.await(group.get(0)), Store.await(group.get(2))))
          .isEqualTo(List.of(true, 0, 2));
      assertFails(ProblemType.BAD_REQUEST, () -> Store.await(group.get(1)));
      assertThat(
              database.<List<Integer>>read(sql ->
                  sql.list("select time from alarm order by position", row -> row.getInt(1))))
          .containsExactly(0, 2);
    }
  }

  @Test
  void aStatementThatTheDatabaseRefusesTakesNoneOfItsGroupWithIt() {
    try (var database = kind.create(dir).get()) {
      var held = new CompletableFuture<Boolean>();
      var first = database.submit(_ -> held.join());
      var refused = database.submit(sql -> sql.update("insert into webhook (one) values (2)"));
      var next =
          database.submit(sql -> sql.update("insert into alarm (time, text) values (7, '')"));
      held.complete(true);

      assertFails(ProblemType.STORE_UNAVAILABLE, () -> Store.await(refused));
      assertThat(List.of(Store.await(first), Store.await(next))).isEqualTo(List.of(true, 1));
      assertThat(database.read(DatabaseTest::timeIn)).isEqualTo(7);
    }
  }

  @Test
  void writersInTwoProcessesLoseNoUpdate() {
    var opener = kind.create(dir);
    try (var one = opener.get();
        var two = opener.get()) {
      Store.await(one.submit(sql -> sql.update("insert into alarm (time, text) values (0, '')")));
      IntStream.range(0, 200)
          .mapToObj(i ->
              (i % 2 == 0 ? one : two)
                  .submit(sql -> sql.update("update alarm set time = ?", timeIn(sql) + 1)))
          .toList()
          .forEach(Store::await);

      assertThat(two.read(DatabaseTest::timeIn)).isEqualTo(200);
    }
  }

  private static int timeIn(Sql sql) {
    return sql.first("select time from alarm", row -> row.getInt(1)).orElseThrow();
  }

  @Test
  void workIsExclusiveUntilItEndsOrFails() {
    try (var database = kind.create(dir).get()) {
      assertFails(
          ProblemType.BAD_REQUEST,
          () ->
              database.exclusively(
                  "a",
                  () -> {
                    assertThat(database.exclusively("a", () -> {})).isFalse();
                    assertThat(database.exclusively("b", () -> {})).isTrue();
                    throw Problem.badRequest("no", "none");
                  }));

      assertThat(database.exclusively("a", () -> {})).isTrue();
    }
  }

  @Test
  void aDatabaseOfALaterVersionIsRefused() {
    var opener = kind.create(dir);
    try (var database = opener.get()) {
      Store.await(
          database.submit(sql ->
              sql.update(
                  "insert into flyway_schema_history (installed_rank, version, description, type, script, installed_by, execution_time, success)"
                      + " values (999, '999', '', 'SQL', '', '', 0, true)")));
    }

    assertThat(assertFails(ProblemType.STORE_UNAVAILABLE, opener::get).detail())
        .contains("newer than this one");
  }
}
