package org.splitpen.coordinator.signing;

import java.time.Duration;
import java.util.function.IntPredicate;
import org.splitpen.protocol.link.Protocol;

/** How many presignatures to make next, and when: enough for the demand that was seen. */
final class BatchSize {
  /** A larger batch saves little work, and outlives the collector's young generation. */
  static final int LARGEST_NEARBY = 64;

  /** Where round trips, and not work, set the pace. */
  static final int LARGEST = 256;

  private static final Duration FAR = Duration.ofMillis(30);
  private static final Duration TOO_SOON = Duration.ofSeconds(2);
  private static final Duration TOO_LATE = Duration.ofSeconds(30);

  // A caller who finds the pool empty waits for a whole batch.
  private static final Duration MUCH_WORK = Duration.ofMillis(250);
  private static final Duration TOO_SLOW = Duration.ofSeconds(2);

  private final int fitting;
  private int size = Protocol.BATCH_STEP;

  /** Stands for the round trips, which take as long at any size. */
  private Duration quickest = TOO_SLOW;

  /** {@code fits} says whether there is memory for a batch of that size. */
  BatchSize(IntPredicate fits) {
    int count = LARGEST;
    while (count > Protocol.BATCH_STEP && !fits.test(count)) {
      count /= 2;
    }
    fitting = count;
  }

  int current() {
    return size;
  }

  /** A pool with no more than this needs the next batch. */
  int lowMark() {
    return size - Protocol.BATCH_STEP / 2;
  }

  /** The last batch {@code took} this long to make, and the pool ran low {@code after} that. */
  void adapt(Duration took, Duration after) {
    quickest = exceeds(took, quickest) ? quickest : took;
    Duration work = took.minus(quickest);
    if (exceeds(after, TOO_LATE) || exceeds(took, TOO_SLOW) || exceeds(work, MUCH_WORK.multipliedBy(4))) {
      shrink();
    } else if (exceeds(TOO_SOON, after) && exceeds(MUCH_WORK, work) && exceeds(TOO_SLOW, took.multipliedBy(2))) {
      size *= 2;
    }
    size = Math.min(size, Math.min(fitting, exceeds(quickest, FAR) ? LARGEST : LARGEST_NEARBY));
  }

  void shrink() {
    size = Math.max(size / 2, Protocol.BATCH_STEP);
  }

  private static boolean exceeds(Duration one, Duration other) {
    return one.compareTo(other) > 0;
  }
}
