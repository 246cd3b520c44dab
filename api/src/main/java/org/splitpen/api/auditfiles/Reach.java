package org.splitpen.api.auditfiles;

import java.time.Instant;
import org.splitpen.api.Limits;
import org.splitpen.api.audit.Stub;

/**
 * The time for which a log must answer. Its party dates its own checkpoints, so the log also
 * answers for the time between the signatures that it has, as the other party dated them.
 */
final class Reach {
  private Instant since;
  private Instant until;

  Reach(Log log) {
    Stub after = log.after();
    since = after == null ? Instant.MIN : after.time();
    until = log.last().time();
  }

  void widenTo(Instant byThePeersClock) {
    Instant latest = byThePeersClock.plus(Limits.CLOCK_SKEW);
    Instant earliest = byThePeersClock.minus(Limits.CLOCK_SKEW);
    since = latest.isBefore(since) ? latest : since;
    until = earliest.isAfter(until) ? earliest : until;
  }

  boolean startsBefore(Instant time) {
    return since.isBefore(time);
  }

  boolean endsBefore(Instant time) {
    return until.isBefore(time);
  }
}
