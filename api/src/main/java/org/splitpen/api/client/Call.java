package org.splitpen.api.client;

import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** One piece of work as it crosses machines: its id in every log, and when it must end. */
public record Call(String requestId, long deadlineNanos) {
  public static final String HEADER = "Splitpen-Request-Id";

  public static Call within(Duration time) {
    return within(time, newRequestId());
  }

  public static Call within(Duration time, String requestId) {
    return new Call(requestId, System.nanoTime() + time.toNanos());
  }

  public static String newRequestId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** A part of the same work. */
  Call forAtMost(long nanos) {
    return new Call(requestId, System.nanoTime() + Math.min(nanos, nanosLeft()));
  }

  public long nanosLeft() {
    return Math.max(0, deadlineNanos - System.nanoTime());
  }

  public boolean isOver() {
    return nanosLeft() == 0;
  }
}
