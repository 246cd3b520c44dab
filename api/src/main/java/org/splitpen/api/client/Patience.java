package org.splitpen.api.client;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Asks again while the parties make a key's primes, which can take minutes. */
public final class Patience {
  private static final Duration LONGEST = Duration.ofMinutes(30);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private Patience() {}

  /** {@code progress} hears each report that differs from the last. */
  public static <T> T awaitingMaterial(Supplier<T> request, Consumer<String> progress) {
    String last = "";
    for (Call call = Call.within(LONGEST); ; LockSupport.parkNanos(PAUSE.toNanos())) {
      try {
        return request.get();
      } catch (Problem problem) {
        if (problem.type() != ProblemType.MATERIAL_PENDING
            || call.isOver()
            || Thread.currentThread().isInterrupted()) {
          throw problem;
        }
        if (!problem.detail().equals(last)) {
          last = problem.detail();
          progress.accept(last);
        }
      }
    }
  }
}
