package org.splitpen.store.database;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.splitpen.api.Problem;

/** The one writer. Whatever arrives while a commit waits for the disk shares the next one. */
final class GroupCommit implements AutoCloseable {
  private static final int LARGEST_GROUP = 256;
  private static final int LONGEST_QUEUE = 4096;

  private record Job<T>(Function<Sql, T> work, CompletableFuture<T> result) {}

  /** Lends a connection for one transaction. */
  interface Lender {
    List<Runnable> lend(Function<Sql, List<Runnable>> transaction);
  }

  private final Lender connection;
  private final BlockingQueue<Job<?>> queue = new LinkedBlockingQueue<>(LONGEST_QUEUE);
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("database").factory());

  GroupCommit(Lender connection) {
    this.connection = connection;
  }

  <T> CompletableFuture<T> submit(Function<Sql, T> work) {
    var job = new Job<>(work, new CompletableFuture<>());
    if (!queue.offer(job)) {
      return CompletableFuture.failedFuture(Sql.unavailable("too many writes are waiting"));
    }
    try {
      writer.execute(this::commitWaiting);
    } catch (RejectedExecutionException e) {
      job.result.completeExceptionally(Sql.unavailable("the party is stopping"));
    }
    return job.result;
  }

  private void commitWaiting() {
    var group = new ArrayList<Job<?>>();
    if (queue.drainTo(group, LARGEST_GROUP) == 0) {
      return;
    }
    try {
      connection.lend(sql -> commit(sql, group)).forEach(Runnable::run);
    } catch (RuntimeException | Error e) {
      group.forEach(job -> job.result.completeExceptionally(e));
    }
  }

  private static List<Runnable> commit(Sql sql, List<Job<?>> group) {
    try {
      sql.begin();
      List<Runnable> answers = group.stream().map(job -> runAlone(sql, job)).toList();
      sql.update("commit");
      return answers;
    } catch (RuntimeException | Error e) {
      rollBack(sql);
      throw e;
    }
  }

  /** Returns what to tell the job's owner, once the group is durable. */
  private static <T> Runnable runAlone(Sql sql, Job<T> job) {
    sql.update("savepoint job");
    Runnable answer;
    try {
      T value = job.work.apply(sql);
      answer = () -> job.result.complete(value);
    } catch (RuntimeException e) {
      try {
        sql.update("rollback to job");
      } catch (Problem _) {
        // The whole transaction is gone, and the first failure says why.
        throw e;
      }
      answer = () -> job.result.completeExceptionally(e);
    }
    sql.update("release job");
    return answer;
  }

  private static void rollBack(Sql sql) {
    try {
      sql.update("rollback");
    } catch (Problem _) {
      // A full disk or a broken connection has rolled it back already.
    }
  }

  @Override
  public void close() {
    writer.close();
  }
}
