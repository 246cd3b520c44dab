package org.splitpen.store.database;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.splitpen.api.Problem;

/** A party's database. A failure of the database itself is a {@link Problem}. */
public interface Database extends AutoCloseable {
  <T> T read(Function<Sql, T> query);

  /**
   * Runs {@code work} as if alone, after all work submitted before it, by any replica. The result
   * comes once the work is durable. If it throws, none of it is stored.
   */
  <T> CompletableFuture<T> submit(Function<Sql, T> work);

  /** Writes all of it, as it is at one moment, as a SQLite file. Writers do not wait. */
  void copyTo(Path emptyFile);

  /** Whether other processes may be serving from it. */
  boolean isShared();

  /**
   * Does {@code work} unless a thread of any replica is at work of that name. Returns whether it
   * did. This saves wasted effort and is no guard: a replica that stalls loses its claims.
   */
  boolean exclusively(String name, Runnable work);

  @Override
  void close();
}
