package org.splitpen.store.audit;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditSearch;
import org.splitpen.store.database.Sql;

/** The audit records. Each process appends to a chain of its own, so none waits for another. */
public final class AuditLog {
  private static final int SPAN = 4096;

  private record Head(long number, String hash) {}

  private final Sql sql;
  private final String chain;

  public AuditLog(Sql sql, String chain) {
    this.sql = sql;
    this.chain = chain;
  }

  public static String newChain() {
    byte[] id = new byte[16];
    new SecureRandom().nextBytes(id);
    return HexFormat.of().formatHex(id);
  }

  public void append(Event event) {
    Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Head head = head(time);
    long number = head.number + 1;
    Map<String, Object> fields = new TreeMap<>(event.fields());
    boolean signature =
        AuditRecord.SIGN.equals(fields.get("action"))
            && AuditRecord.ALLOWED.equals(fields.get("outcome"));
    fields.put("version", AuditRecord.VERSION);
    fields.put("chain", chain);
    fields.put("number", number);
    fields.put("time", time.toString());
    fields.put("previous", head.hash);
    String hash = AuditRecord.hashOf(fields);
    fields.put("hash", hash);
    long position =
        sql.list(
                "insert into audit_record (chain, number, time, key_id, digest_start, notable,"
                    + " hash, body) values (?, ?, ?, ?, ?, ?, ?, ?) returning position",
                row -> row.getLong(1),
                chain,
                number,
                time,
                fields.get("key"),
                Scan.digestStart((String) fields.get("digest")),
                !signature,
                hash,
                Json.MAPPER.writeValueAsString(fields))
            .getFirst();
    if (position % SPAN == 0) {
      closeSpan(position);
    }
  }

  // The head is read, not remembered, so that a rollback cannot break the chain.
  private Head head(Instant now) {
    Sql.Mapper<Head> head = row -> new Head(row.getLong(1), row.getString(2));
    return sql.first(
            "select number, hash from audit_record where chain = ? order by number desc limit 1",
            head,
            chain)
        // All its records may have been archived.
        .or(() -> sql.first("select signed, hash from audit_chain where chain = ?", head, chain))
        .orElseGet(() -> {
          sql.update(
              "insert into audit_chain (chain, started, signed, hash) values (?, ?, 0, ?)",
              chain,
              now,
              AuditRecord.NO_PREVIOUS);
          return new Head(0, AuditRecord.NO_PREVIOUS);
        });
  }

  private void closeSpan(long through) {
    long after = sql.list("select max(through) from audit_span", row -> row.getLong(1)).getFirst();
    sql.update(
        "insert into audit_span (through, after, earliest, latest) select ?, ?, min(time),"
            + " max(time) from audit_record where position > ? and position <= ?",
        through,
        after,
        after,
        through);
  }

  /** The records after a position, oldest first. A page may be short, or empty, before the end. */
  public AuditPage page(AuditFilter filter, long after) {
    Scan.Found found = new Scan(sql, filter, Scan.Way.NEWER).run(after, Limits.AUDIT_PAGE);
    return new AuditPage(found.records(), found.reached());
  }

  /** Up to {@code limit} records, newest first, or what a moment's search finds of them. */
  public AuditSearch search(AuditFilter filter, @Nullable Long before, int limit) {
    int wanted = Math.clamp(limit, 1, Limits.AUDIT_PAGE);
    Scan.Found found =
        new Scan(sql, filter, Scan.Way.OLDER).run(before == null ? Long.MAX_VALUE : before, wanted);
    Long older = found.reached();
    boolean ranOut = older != null && found.records().size() < wanted;
    return new AuditSearch(found.records(), older, ranOut ? timeAt(older) : null);
  }

  private @Nullable Instant timeAt(@Nullable Long position) {
    return sql.first(
            "select time from audit_record where position = ?",
            row -> Sql.time(row, "time"),
            position)
        .orElse(null);
  }

  /** The position after which the last {@code count} records come. */
  public long beforeLast(@Nullable String keyId, int count) {
    return sql.first(
            "select position from audit_record where %s order by position desc limit 1 offset ?"
                .formatted(filter(keyId)),
            row -> row.getLong(1),
            keyId,
            count)
        .orElse(0L);
  }

  // Two statements in place of one with "or", so that each can use its index.
  private static String filter(@Nullable String keyId) {
    return keyId == null ? "cast(? as text) is null" : "key_id = ?";
  }
}
