package org.splitpen.cli.audit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.splitpen.api.Times;

/** A moment as it is typed: a time with its zone, a date in UTC, or an age such as 24h. */
final class Moments {
  private Moments() {}

  /** A date means its start. */
  static Instant start(String typed) {
    if (!typed.contains("-") && !typed.contains("/")) {
      Instant then = Instant.now().minus(Times.length(typed));
      return then.isBefore(Instant.EPOCH) ? Instant.EPOCH : then;
    }
    return isDate(typed) ? Times.end(typed).truncatedTo(ChronoUnit.DAYS) : Times.end(typed);
  }

  /** A date means its end. */
  static Instant end(String typed) {
    return isDate(typed) ? start(typed).plus(1, ChronoUnit.DAYS) : start(typed);
  }

  private static boolean isDate(String typed) {
    return typed.contains("-") && !typed.contains(":");
  }
}
