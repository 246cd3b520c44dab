package org.splitpen.store.audit;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.database.Sql;

/** The times for which this party has lost its records. */
public final class Gaps {
  private final Sql sql;

  public Gaps(Sql sql) {
    this.sql = sql;
  }

  public List<AuditState.Gap> all() {
    return sql.list(
        "select stub, since, until from audit_gap order by since",
        row ->
            new AuditState.Gap(
                Sql.time(row, "since"), Sql.time(row, "until"), Checkpoints.stub(row).number()));
  }

  /** One restore loses many checkpoints, and is one gap however many of them are shown to us. */
  public boolean cover(Stub lost) {
    return sql.exists("select 1 from audit_gap where ? between since and until", lost.time());
  }

  /** The gap is the silence in the log around the time at which {@code lost} was signed. */
  public AuditState.Gap add(Stub lost) {
    Instant time = lost.time();
    Instant since =
        timeOr(
            time,
            """
            select max(r.time) as time from audit_chain c cross join audit_record r
            where r.chain = c.chain and r.time <= ?
              and r.number = (select max(number) from audit_record where chain = c.chain)
            """);
    Instant until = timeOr(time, "select min(started) as time from audit_chain where started > ?");
    sql.update(
        "insert into audit_gap (stub, since, until, listed) values (?, ?, ?, false)",
        Checkpoints.text(lost),
        since,
        until);
    return new AuditState.Gap(since, until, lost.number());
  }

  List<Stub> unlisted() {
    return sql.list("select stub from audit_gap where not listed", Checkpoints::stub);
  }

  void markListed(Stub lost) {
    sql.update("update audit_gap set listed = true where stub = ?", Checkpoints.text(lost));
  }

  private Instant timeOr(Instant time, String query) {
    return sql.list(query, row -> requireNonNullElse(Sql.timeOrNull(row, "time"), time), time)
        .getFirst();
  }
}
