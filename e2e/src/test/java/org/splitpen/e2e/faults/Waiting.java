package org.splitpen.e2e.faults;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;

/** For a time, for a state, or for several jobs. */
final class Waiting {
  /** Long enough for the slowest machine, since no test judges speed. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Waiting() {}

  static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Unlike Awaitility it never abandons a try, whose signature would then go unjudged. */
  static void until(Duration patience, Runnable check) {
    Call time = Call.within(patience);
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError | Problem e) {
        if (time.isOver()) {
          throw e;
        }
        sleep(100);
      }
    }
  }

  static <T> void forAll(Collection<T> items, Consumer<T> job) {
    try (var threads = Executors.newCachedThreadPool()) {
      items.stream()
          .map(item -> CompletableFuture.runAsync(() -> job.accept(item), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw new AssertionError(e.getCause().getMessage(), e.getCause());
    }
  }
}
