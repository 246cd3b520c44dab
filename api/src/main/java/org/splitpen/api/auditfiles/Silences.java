package org.splitpen.api.auditfiles;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Chains.Chain;

/** The times for which a log may lack records and still be honest: its gaps and its crashes. */
final class Silences {
  /** Stretches of time, which may overlap. */
  private static final class Spans {
    private final TreeMap<Instant, Instant> ends = new TreeMap<>();

    void add(Instant since, Instant until) {
      ends.merge(since, until, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** Makes each end the latest so far, so that one look-up answers for all that began earlier. */
    void close() {
      Instant latest = Instant.MIN;
      for (Map.Entry<Instant, Instant> span : ends.entrySet()) {
        latest = span.getValue().isAfter(latest) ? span.getValue() : latest;
        span.setValue(latest);
      }
    }

    boolean have(Instant time, Duration margin) {
      var span = ends.floorEntry(time.plus(margin));
      return span != null && !span.getValue().plus(margin).isBefore(time);
    }
  }

  private final List<AuditState.Gap> gaps = new ArrayList<>();
  private final Spans lostTimes = new Spans();
  private final Spans crashes = new Spans();

  Silences(@Nullable Stub after, Collection<Chain> chains, List<Stub> lost) {
    findGaps(after, chains, lost);
    findCrashes(after, chains);
  }

  /** A gap lasts as long as the log is silent around a lost checkpoint, whatever the party says. */
  private void findGaps(@Nullable Stub after, Collection<Chain> chains, List<Stub> lost) {
    var beginnings = new TreeSet<Instant>();
    var endings = new TreeSet<Instant>();
    var running = new Spans();
    for (Chain chain : chains) {
      beginnings.add(chain.began);
      endings.add(chain.ended);
      running.add(chain.began, chain.ended.minusMillis(1));
    }
    running.close();
    if (after != null) {
      endings.add(after.time());
    }
    for (Stub stub : lost) {
      Instant time = stub.time();
      if (running.have(time, Duration.ZERO)) {
        gaps.add(new AuditState.Gap(time, time, stub.number()));
      } else {
        Instant since = requireNonNullElse(endings.floor(time), time);
        Instant until = requireNonNullElse(beginnings.higher(time), time);
        gaps.add(new AuditState.Gap(since, until, stub.number()));
        lostTimes.add(since, until);
      }
    }
    lostTimes.close();
  }

  /** A crash lies between the last record of a server that never stopped and the next start. */
  private void findCrashes(@Nullable Stub after, Collection<Chain> chains) {
    var starts = new TreeSet<Instant>();
    chains.stream().filter(it -> it.hasStart).forEach(it -> starts.add(it.began));
    // Without the records before these files, how the process before them ended is not known.
    if (after != null && !starts.isEmpty() && chains.stream().noneMatch(it -> it.goesOn)) {
      crashes.add(after.time(), starts.first());
    }
    for (Chain chain : chains) {
      Instant restart = starts.higher(chain.ended);
      if ((chain.hasStart || chain.goesOn) && !chain.stopped && restart != null) {
        crashes.add(chain.ended, restart);
      }
    }
    crashes.close();
  }

  List<AuditState.Gap> gaps() {
    return gaps;
  }

  boolean lost(Instant time, Duration margin) {
    return lostTimes.have(time, margin);
  }

  boolean crashed(Instant time, Duration margin) {
    return crashes.have(time, margin);
  }
}
