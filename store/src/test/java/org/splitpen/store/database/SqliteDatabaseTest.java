package org.splitpen.store.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;

class SqliteDatabaseTest {
  @TempDir Path dir;

  private Path emptyFile() throws IOException {
    return Files.createFile(dir.resolve("a ?#% b.db"));
  }

  @Test
  void everyCommitIsSyncedToDisk() throws IOException {
    try (var database = new SqliteDatabase(emptyFile())) {
      int full = 2;
      Optional<Integer> mode =
          Store.await(
              database.submit(sql -> sql.first("pragma synchronous", row -> row.getInt(1))));
      assertThat(mode).hasValue(full);
    }
  }

  @Test
  void aLostDatabaseDoesNotComeBackEmpty() {
    assertFails(
        ProblemType.STORE_UNAVAILABLE, () -> new SqliteDatabase(dir.resolve("lost.db")).close());
    assertThat(dir).isEmptyDirectory();
  }
}
