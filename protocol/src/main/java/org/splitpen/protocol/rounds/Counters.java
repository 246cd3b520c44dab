package org.splitpen.protocol.rounds;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.splitpen.protocol.OutOfStep;

/**
 * Refuses a batch counter that has been seen, in bounded memory. Batches may overtake each other.
 */
final class Counters {
  static final int REMEMBERED = 256;

  private final NavigableSet<Long> recent = new TreeSet<>();

  /** Every counter up to this one counts as seen. */
  private long forgotten;

  synchronized void claim(long counter) throws OutOfStep {
    if (counter <= forgotten || !recent.add(counter)) {
      throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
    }
    if (recent.size() > REMEMBERED) {
      forgotten = recent.removeFirst();
    }
  }
}
