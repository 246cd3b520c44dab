package org.splitpen.coordinator.signing;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The writes that use up a rate or an approval, on their way to the database. With none ahead of
 * it, a write finds the room that a read has just found.
 */
final class Charges {
  /** {@code alone}: no other write was on its way at the mark, or has set out since. */
  record Queued<T>(CompletableFuture<T> written, boolean alone) {}

  private final AtomicLong finished = new AtomicLong();
  private long submitted;

  /** To be taken before the read. */
  long mark() {
    return finished.get();
  }

  synchronized <T> Queued<T> submit(long mark, Supplier<CompletableFuture<T>> write) {
    CompletableFuture<T> written = write.get();
    boolean alone = submitted++ == mark;
    var _ = written.whenComplete((_, _) -> finished.incrementAndGet());
    return new Queued<>(written, alone);
  }
}
