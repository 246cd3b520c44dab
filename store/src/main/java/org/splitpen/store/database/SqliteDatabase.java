package org.splitpen.store.database;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteOpenMode;

/** A database in one file, synced to disk at each commit. */
public final class SqliteDatabase implements Database {
  private static final int READERS = 4;
  private static final int PATIENCE_MILLIS = 3000;

  /** The last one used comes first, since it alone has the pages of the last commit. */
  private final BlockingDeque<Sql> readers = new LinkedBlockingDeque<>();

  private final UnderWay underWay = new UnderWay();
  private final Sql writing;
  private final GroupCommit writer;

  /** Opens {@code file}, which must exist, and brings its tables up to this version. */
  public SqliteDatabase(Path file) {
    var config = new SQLiteConfig();
    // A lost database must not come back as an empty one.
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setBusyTimeout(PATIENCE_MILLIS);
    config.setGetGeneratedKeys(false);
    config.enforceForeignKeys(true);
    // A deleted key's backups must not stay in free pages.
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    var source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + file.toUri());
    try {
      for (int i = 0; i < READERS; i++) {
        readers.add(new Sql(source.getConnection(), Dialect.SQLITE));
      }
      Migrations.run(source, Dialect.SQLITE, file.toString());
      writing = new Sql(source.getConnection(), Dialect.SQLITE);
    } catch (SQLException e) {
      readers.forEach(Sql::close);
      throw Migrations.cannotOpen(file.toString(), e, "check that the file is there");
    } catch (Problem e) {
      readers.forEach(Sql::close);
      throw e;
    }
    writer = new GroupCommit(transaction -> transaction.apply(writing));
  }

  @Override
  public <T> T read(Function<Sql, T> query) {
    Sql reader;
    try {
      reader = readers.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Sql.unavailable("the party is stopping");
    }
    if (reader == null) {
      throw Sql.unavailable("it did not answer in time");
    }
    try {
      return query.apply(reader);
    } finally {
      readers.push(reader);
    }
  }

  @Override
  public <T> CompletableFuture<T> submit(Function<Sql, T> work) {
    return writer.submit(work);
  }

  @Override
  public void copyTo(Path emptyFile) {
    read(sql -> sql.update("vacuum into ?", emptyFile.toAbsolutePath().toString()));
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public boolean exclusively(String name, Runnable work) {
    return underWay.unlessBusy(
        name,
        () -> {
          work.run();
          return true;
        });
  }

  @Override
  public void close() {
    writer.close();
    writing.close();
    readers.forEach(Sql::close);
  }
}
