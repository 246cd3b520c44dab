package org.splitpen.store.audit;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.DigestStart;
import org.splitpen.store.database.Sql;

/**
 * One search of the log, in slices, until it has enough or its time is up. The database only
 * narrows the candidates; {@link AuditFilter#matches} decides.
 */
final class Scan {
  /** Signatures need the same few connections. */
  private static final Duration BUDGET = Duration.ofMillis(80);

  private static final int SLICE = 4096;
  private static final int FETCHED = 256;
  private static final int DIGEST_START_DIGITS = 16;

  /** What was found, and the last position looked at, unless that was the end of the log. */
  record Found(List<AuditRecord> records, @Nullable Long reached) {}

  /** The direction, as the words of SQL that differ. */
  enum Way {
    OLDER("<", ">=", "desc"),
    NEWER(">", "<=", "asc");

    private final String beyond;
    private final String within;
    private final String order;

    Way(String beyond, String within, String order) {
      this.beyond = beyond;
      this.within = within;
      this.order = order;
    }
  }

  private record Row(long position, String body) {}

  private record Index(String condition, List<Object> values) {}

  private final Sql sql;
  private final AuditFilter filter;
  private final Way way;
  private final Index index;
  private final long since;
  private final long until;
  private final List<String> patterns;

  Scan(Sql sql, AuditFilter filter, Way way) {
    this.sql = sql;
    this.filter = filter;
    this.way = way;
    this.index = indexFor(filter);
    this.since = requireNonNullElse(millis(filter.since()), Long.MIN_VALUE);
    this.until = requireNonNullElse(millis(filter.until()), Long.MAX_VALUE);
    this.patterns =
        Stream.of(
                filter.text(),
                filter.requestId(),
                filter.digest(),
                filter.client(),
                filter.actor(),
                filter.outcome(),
                filter.action(),
                filter.key())
            .filter(Objects::nonNull)
            .map(Scan::pattern)
            .toList();
  }

  static @Nullable Long digestStart(@Nullable String digest) {
    String digits = digest == null ? "" : DigestStart.withoutZeros(digest);
    return digits.length() < DIGEST_START_DIGITS
        ? null
        : HexFormat.fromHexDigitsToLong(digits, 0, DIGEST_START_DIGITS);
  }

  /** Up to {@code limit} records beyond the position {@code from}. */
  Found run(long from, int limit) {
    long deadline = System.nanoTime() + BUDGET.toNanos();
    long end = way == Way.OLDER ? 0 : Long.MAX_VALUE;
    var records = new ArrayList<AuditRecord>();
    long reached = from;
    do {
      reached = pastOtherTimes(reached);
      long edge = edgeOfSlice(reached, end);
      List<Row> rows = candidates(reached, edge);
      for (Row row : rows) {
        AuditRecord record = Json.MAPPER.readValue(row.body, AuditRecord.class);
        if (filter.matches(record)) {
          if (records.size() == limit) {
            return new Found(records, reached);
          }
          records.add(record);
        }
        reached = row.position;
      }
      if (rows.size() < FETCHED) {
        reached = edge;
      }
    } while (reached != end && System.nanoTime() < deadline);
    return new Found(records, reached == end ? null : reached);
  }

  private long edgeOfSlice(long from, long end) {
    var values = new ArrayList<>(index.values);
    values.addAll(List.of(from, SLICE));
    return sql.first(
            "select position from audit_record where %s and position %s ? order by position %s limit 1 offset ?"
                .formatted(index.condition, way.beyond, way.order),
            row -> row.getLong(1),
            values.toArray())
        .orElse(end);
  }

  private List<Row> candidates(long from, long edge) {
    var values = new ArrayList<>(index.values);
    values.addAll(List.of(from, edge, since, until));
    values.addAll(patterns);
    values.add(FETCHED);
    return sql.list(
        """
        select position, body from audit_record
        where %s and position %s ? and position %s ? and time between ? and ? %s
        order by position %s limit ?
        """
            .formatted(
                index.condition,
                way.beyond,
                way.within,
                " and body %s ?".formatted(sql.likeInAnyCase()).repeat(patterns.size()),
                way.order),
        row -> new Row(row.getLong(1), row.getString(2)),
        values.toArray());
  }

  /** Skips the spans that have nothing from the times wanted. */
  private long pastOtherTimes(long from) {
    if (filter.since() == null && filter.until() == null) {
      return from;
    }
    long spanned = number("select max(through) from audit_span", 0);
    String wanted = " from audit_span where latest >= ? and earliest <= ? and through > ?";
    if (way == Way.NEWER) {
      return Math.max(from, number("select min(after)" + wanted, spanned, since, until, from));
    }
    if (from - 1 > spanned) {
      return from;
    }
    String query = "select max(through)" + wanted + " and after < ?";
    return Math.min(from, number(query, 0, since, until, 0, from - 1) + 1);
  }

  private long number(String query, long otherwise, Object... values) {
    return sql.list(query, row -> row.getObject(1) == null ? otherwise : row.getLong(1), values)
        .getFirst();
  }

  private static Index indexFor(AuditFilter filter) {
    Long digest = digestStart(filter.digest());
    if (digest != null) {
      return new Index("digest_start = ?", List.of(digest));
    }
    if ((filter.action() != null && !filter.action().equals(AuditRecord.SIGN))
        || (filter.outcome() != null && !filter.outcome().equals(AuditRecord.ALLOWED))) {
      return new Index("notable", List.of());
    }
    return filter.key() == null
        ? new Index("true", List.of())
        : new Index("key_id = ?", List.of(filter.key()));
  }

  // JSON may escape a character, and LIKE knows the case of ASCII alone: those match anything.
  private static String pattern(String term) {
    return "%" + term.replaceAll("[^A-Za-z0-9 .-]+", "%") + "%";
  }

  private static @Nullable Long millis(@Nullable Instant time) {
    return time == null
        ? null
        : Math.clamp(time.getEpochSecond(), 0, 1L << 40) * 1000 + time.getNano() / 1_000_000;
  }
}
