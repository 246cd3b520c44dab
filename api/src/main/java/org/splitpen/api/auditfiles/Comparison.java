package org.splitpen.api.auditfiles;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.splitpen.api.Limits;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict.Kind;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;

/** Sets the rows of all the logs against each other. */
final class Comparison {
  private final List<Survey.Result> surveys;
  private final List<Reach> reaches;
  private final Tally tally;
  private final Map<Integer, Long> keptUntil = new HashMap<>();
  private long matched;
  private long beyondReach;
  private long withOthers;
  private long skewMillis;

  Comparison(List<Survey.Result> surveys) {
    this.surveys = surveys;
    this.reaches = surveys.stream().map(it -> new Reach(it.log())).toList();
    this.tally = new Tally(surveys.stream().map(Survey.Result::log).toList());
  }

  /** What one log has alone waits in {@code alone} until the skew and the reaches are known. */
  Verdict of(Piles all, Piles alone) {
    all.forEachId(rows -> {
      switch (rows.getFirst().kind()) {
        case ASKED, ABANDONED, LET_GO, CONSENTED -> signature(rows, alone);
        case ASKED_OF_CARD, FAILED_AT_CARD, IN_CARD -> byCard(rows);
        case CARD_MISMATCH -> tally.add(Kind.CARD_MISMATCH, rows);
        case NONCE -> nonce(rows);
        case OWN_CHECKPOINT, KEPT_CHECKPOINT -> checkpoint(rows, alone);
        case MISDATED -> tally.add(Kind.MISDATED, rows);
      }
    });
    // A dishonest party chooses its times, so they widen the margin only so far.
    Duration margin =
        Limits.SIGNATURE_DEADLINE.plusMillis(Math.min(skewMillis, Limits.CLOCK_SKEW.toMillis()));
    alone.forEachId(rows -> {
      switch (rows.getFirst().kind()) {
        case OWN_CHECKPOINT, KEPT_CHECKPOINT -> unmatched(rows);
        case ASKED,
            ABANDONED,
            LET_GO,
            CONSENTED,
            ASKED_OF_CARD,
            FAILED_AT_CARD,
            IN_CARD,
            CARD_MISMATCH,
            NONCE,
            MISDATED ->
            alone(rows.getFirst(), margin);
      }
    });
    List<Verdict.Findings> findings = tally.findings();
    return new Verdict(
        findings.stream().noneMatch(Verdict.Findings::fails),
        IntStream.range(0, surveys.size()).mapToObj(this::summary).toList(),
        matched,
        beyondReach,
        withOthers,
        findings);
  }

  private void signature(List<Row> rows, Piles alone) {
    int asked = count(rows, Row.Kind.ASKED);
    int consented = count(rows, Row.Kind.CONSENTED);
    Row first = rows.getFirst();
    if (asked > 1 || consented > 1) {
      tally.add(Kind.SPENT_TWICE, rows);
    } else if (consented == 0 && count(rows, Row.Kind.LET_GO) > 0) {
      tally.add(Kind.LET_GO, rows);
    } else if (rows.size() == 1 && first.kind() != Row.Kind.ABANDONED) {
      if (first.peer() == Row.NOT_GIVEN) {
        withOthers++;
      } else if (first.peer() == Row.NOBODY) {
        tally.add(Kind.ONE_SIDED, rows);
      } else {
        alone.add(first);
      }
    } else if (consented == 1) {
      if (rows.stream().anyMatch(it -> it.content() != first.content())) {
        tally.add(Kind.DIFFERENT_DIGEST, rows);
      } else if (rows.stream().anyMatch(it -> namesAnother(it, rows))) {
        tally.add(Kind.ONE_SIDED, rows);
      } else if (rows.size() > asked + consented) {
        tally.add(Kind.ABANDONED, rows);
      } else {
        match(first, rows.getLast());
      }
    }
    // Otherwise the coordinator gave up, and without the cosigner's part there is no signature.
  }

  /** A coordinator's record puts the signature down to a cosigner that did not make it. */
  private static boolean namesAnother(Row row, List<Row> rows) {
    return row.kind() == Row.Kind.ASKED
        && rows.stream().anyMatch(it -> it.kind() == Row.Kind.CONSENTED && it.log() != row.peer());
  }

  private void match(Row one, Row other) {
    matched++;
    long apart = Math.abs(one.millis() - other.millis());
    skewMillis = Math.max(skewMillis, apart);
    if (apart > Limits.CLOCK_SKEW.toMillis()) {
      tally.add(Kind.MISDATED, List.of(one, other));
    }
    reaches.get(one.log()).widenTo(Instant.ofEpochMilli(other.millis()));
    reaches.get(other.log()).widenTo(Instant.ofEpochMilli(one.millis()));
  }

  private static int count(List<Row> rows, Row.Kind kind) {
    int count = 0;
    for (Row row : rows) {
      count += row.kind() == kind ? 1 : 0;
    }
    return count;
  }

  private void alone(Row row, Duration margin) {
    Instant time = Instant.ofEpochMilli(row.millis());
    Survey.Result own = surveys.get(row.log());
    Survey.Result other = surveys.get(row.peer());
    boolean asked = row.kind() == Row.Kind.ASKED;
    // A cosigner's part leaves only once it is on record, so its crash excuses nothing.
    Survey.Result coordinator = asked ? own : other;
    if (other.silences().lost(time, margin)) {
      tally.add(Kind.IN_GAP, List.of(row));
    } else if (coordinator.silences().crashed(time, margin)) {
      tally.add(Kind.IN_FLIGHT, List.of(row));
    } else if (!reaches.get(row.peer()).startsBefore(time.minus(margin))
        || reaches.get(row.peer()).endsBefore(time.plus(margin))
        // The record that it failed may be still to come.
        || (asked && reaches.get(row.log()).endsBefore(time.plus(Limits.SIGNATURE_DEADLINE)))) {
      beyondReach++;
    } else {
      tally.add(Kind.ONE_SIDED, List.of(row));
    }
  }

  /** The coordinator must have it, if its log covers all the time between the two provisionings. */
  private void byCard(List<Row> rows) {
    Row row = rows.stream().filter(it -> it.kind() == Row.Kind.IN_CARD).findAny().orElse(null);
    if (row == null || row.peer() < 0) {
      return;
    }
    if (count(rows, Row.Kind.ASKED_OF_CARD) > 0) {
      if (count(rows, Row.Kind.FAILED_AT_CARD) > 0) {
        tally.add(Kind.ABANDONED, rows);
      }
      return;
    }
    Reach reach = reaches.get(row.peer());
    if (reach.startsBefore(Instant.ofEpochMilli(row.content()).minus(Limits.CLOCK_SKEW))
        && !reach.endsBefore(Instant.ofEpochMilli(row.millis()))) {
      tally.add(Kind.ONE_SIDED, List.of(row));
    } else {
      beyondReach++;
    }
  }

  private void nonce(List<Row> rows) {
    if (rows.size() > 1) {
      tally.add(Kind.NONCE_TWICE, rows);
    }
  }

  private void checkpoint(List<Row> rows, Piles alone) {
    var own = rows.stream().filter(it -> it.kind() == Row.Kind.OWN_CHECKPOINT).findAny();
    for (Row kept : rows) {
      if (kept.kind() != Row.Kind.KEPT_CHECKPOINT) {
        continue;
      }
      if (own.filter(it -> it.content() == kept.content()).isPresent()) {
        keptUntil.merge(kept.peer(), kept.millis(), Math::max);
      } else {
        alone.add(kept);
        own.ifPresent(alone::add);
      }
    }
  }

  // By its time, since whoever writes a log anew numbers the checkpoints as it likes.
  private void unmatched(List<Row> rows) {
    boolean numberTaken = count(rows, Row.Kind.OWN_CHECKPOINT) > 0;
    for (Row kept : rows) {
      Instant time = Instant.ofEpochMilli(kept.millis());
      Reach reach = reaches.get(kept.peer());
      if (kept.kind() == Row.Kind.KEPT_CHECKPOINT
          && reach.startsBefore(time)
          && (numberTaken || !reach.endsBefore(time))
          && !surveys.get(kept.peer()).silences().lost(time, Duration.ZERO)) {
        tally.add(Kind.REWRITTEN, List.of(kept));
      }
    }
  }

  private Verdict.Summary summary(int index) {
    Survey.Result survey = surveys.get(index);
    Log log = survey.log();
    Identity identity = log.identity();
    Stub after = log.after();
    Long kept = keptUntil.get(index);
    return new Verdict.Summary(
        identity.kind(),
        identity.name(),
        identity.fingerprint(),
        Words.of(identity.fingerprint()),
        after == null ? null : after.time(),
        log.last().time(),
        Stub.numberOf(after) + 1,
        log.last().number(),
        survey.records(),
        survey.signatures(),
        kept == null ? null : Instant.ofEpochMilli(kept),
        survey.silences().gaps());
  }
}
