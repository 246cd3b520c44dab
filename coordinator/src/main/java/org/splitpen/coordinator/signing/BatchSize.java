package org.splitpen.coordinator.signing;

import java.time.Duration;
import java.util.function.IntPredicate;
import org.splitpen.protocol.link.BatchSizes;

/** How many presignatures to make next, and when: enough for the demand that was seen. */
final class BatchSize {
  /** A larger batch saves little work, and outlives the collector's young generation. */
  static final int LARGEST_NEARBY = 64;

  /** Where round trips, and not work, set the pace. */
  static final int LARGEST = 256;

  /** Smaller batches follow each other until a pool has this many. */
  private static final int LEAST_STOCK = 8;

  private static final int ROUND_TRIPS = 3;
  private static final Duration FAR = Duration.ofMillis(10);
  private static final Duration TOO_SOON = Duration.ofSeconds(2);
  private static final Duration TOO_LATE = Duration.ofSeconds(30);

  // A caller who finds the pool empty waits for a whole batch.
  private static final Duration TOO_SLOW = Duration.ofMillis(250);

  private final int step;
  private final int fitting;
  private int size;

  /** {@code fits} says whether there is memory for a batch of that size. */
  BatchSize(BatchSizes allowed, IntPredicate fits) {
    step = allowed.step();
    size = step;
    int count = Math.min(LARGEST, allowed.most());
    while (count > step && !fits.test(count)) {
      count /= 2;
    }
    fitting = count;
  }

  int current() {
    return size;
  }

  /** A pool with no more than this needs the next batch. */
  int lowMark() {
    return Math.max(size, LEAST_STOCK) - Math.ceilDiv(step, 2);
  }

  /** The last batch {@code took} this long to make, and the pool ran low {@code after} that. */
  void adapt(Duration took, Duration after, Duration roundTrip) {
    // The round trips take as long at any size.
    Duration work = took.minus(roundTrip.multipliedBy(ROUND_TRIPS));
    if (after.compareTo(TOO_LATE) > 0 || work.compareTo(TOO_SLOW.multipliedBy(4)) > 0) {
      shrink();
    } else if (after.compareTo(TOO_SOON) < 0 && work.compareTo(TOO_SLOW) < 0) {
      size *= 2;
    }
    size =
        Math.min(Math.min(size, fitting), roundTrip.compareTo(FAR) > 0 ? LARGEST : LARGEST_NEARBY);
  }

  void shrink() {
    size = Math.max(size / 2, step);
  }
}
