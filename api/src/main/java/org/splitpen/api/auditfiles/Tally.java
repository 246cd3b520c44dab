package org.splitpen.api.auditfiles;

import static java.util.Comparator.comparingLong;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Verdict.Finding;
import org.splitpen.api.auditfiles.Verdict.Kind;

/** Counts every finding, and puts the earliest of each kind into words. */
final class Tally {
  static final int SPELT_OUT = 100;

  private static final int LINES_OF_A_FINDING = 4;
  private static final Comparator<List<Row>> BY_TIME =
      comparingLong((List<Row> rows) -> rows.getFirst().millis())
          .thenComparingLong(rows -> rows.getFirst().place().line());

  private final List<Log> logs;
  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private final Map<Kind, PriorityQueue<List<Row>>> earliest = new EnumMap<>(Kind.class);

  Tally(List<Log> logs) {
    this.logs = logs;
  }

  void add(Kind kind, List<Row> rows) {
    counts.merge(kind, 1L, Long::sum);
    var kept = earliest.computeIfAbsent(kind, _ -> new PriorityQueue<>(BY_TIME.reversed()));
    kept.add(
        rows.stream()
            .sorted(Comparator.comparingInt(Row::log).thenComparingLong(Row::millis))
            .limit(LINES_OF_A_FINDING)
            .toList());
    if (kept.size() > SPELT_OUT) {
      kept.remove();
    }
  }

  List<Verdict.Findings> findings() {
    return earliest.entrySet().stream()
        .map(it ->
            new Verdict.Findings(
                it.getKey(),
                it.getKey().fails(),
                counts.getOrDefault(it.getKey(), 0L),
                it.getValue().stream()
                    .sorted(BY_TIME)
                    .map(rows -> spellOut(it.getKey(), rows))
                    .toList()))
        .toList();
  }

  private Finding spellOut(Kind kind, List<Row> rows) {
    Row first = rows.getFirst();
    Instant time = Instant.ofEpochMilli(first.millis());
    List<String> lines = rows.stream().map(it -> logs.get(it.log()).describe(it.place())).toList();
    if (first.kind() == Row.Kind.KEPT_CHECKPOINT) {
      return new Finding(time, checkpoint(first), lines, List.of());
    }
    List<AuditRecord> records = rows.stream().map(this::recordOf).toList();
    String text =
        IntStream.range(0, rows.size())
            .mapToObj(i -> describe(kind, logs.get(rows.get(i).log()), records.get(i)))
            .collect(Collectors.joining("; "));
    return new Finding(time, text, lines, records);
  }

  private AuditRecord recordOf(Row row) {
    return logs.get(row.log()).at(row.place(), line -> Entries.record(line, Entries.fields(line)));
  }

  private static String describe(Kind kind, Log log, AuditRecord it) {
    if (kind == Kind.MISDATED) {
      return "%s: %s at %s".formatted(log.name(), it.action(), it.time());
    }
    if (kind == Kind.CARD_MISMATCH) {
      return "%s: %s".formatted(log.name(), it.detail());
    }
    return "%s: %s, key %s, for %s, digest %s"
        .formatted(log.name(), it.outcome(), it.keyName(), it.client(), it.digest());
  }

  /** Whichever of the two lies, the signature on the checkpoint says. */
  private String checkpoint(Row row) {
    Log keeper = logs.get(row.log());
    Log signer = logs.get(row.peer());
    List<Stub> kept =
        keeper.at(row.place(), Entries::checkpoint).peers().stream()
            .filter(it -> it.party().equals(signer.identity().fingerprint()))
            .filter(it -> it.time().toEpochMilli() == row.millis())
            .distinct()
            .toList();
    return kept.stream().allMatch(it -> it.signedBy(signer.identity()))
        ? "%s signed a checkpoint that %s keeps, and now has another past"
            .formatted(signer.name(), keeper.name())
        : "%s lists a checkpoint that %s never signed".formatted(keeper.name(), signer.name());
  }
}
