package org.splitpen.store.audit;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.LogLines;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.database.Sql;

/** The log as the lines of a file, and its removal from the database once a file has it. */
public final class Archives {
  private static final int PAGE_LINES = 1000;
  private static final int DELETED_AT_ONCE = 100;
  private static final int CHECKPOINTS_IN_A_FILE = 20_000;

  /** The checkpoints for one archive: those up to {@code last}, with so many records. */
  public record Batch(long last, long records) {}

  private record Entry(long number, Instant time, long records) {}

  private final Sql sql;
  private final Checkpoints checkpoints;

  public Archives(Sql sql) {
    this.sql = sql;
    this.checkpoints = new Checkpoints(sql);
  }

  /** The number of the last checkpoint that is in an archive, or 0. */
  public long through() {
    return sql.list("select max(last) from audit_archive", row -> row.getLong(1)).getFirst();
  }

  /** The last checkpoint of the archive that goes on from the number {@code after}. */
  public Optional<Stub> endAfter(long after) {
    return sql.first(
            "select last from audit_archive where last > ? order by last limit 1",
            row -> row.getLong(1),
            after)
        .flatMap(checkpoints::find);
  }

  /** The next checkpoints that are no younger than {@code time}, until they have enough records. */
  public Batch next(long after, Instant time, long enough) {
    var batch = new Batch(after, 0);
    for (Entry it :
        sql.list(
            "select number, time, records from audit_checkpoint where number > ? order by number limit ?",
            row -> new Entry(row.getLong(1), Sql.time(row, "time"), row.getLong(3)),
            after,
            CHECKPOINTS_IN_A_FILE)) {
      if (it.time.isAfter(time) || batch.records >= enough) {
        break;
      }
      batch = new Batch(it.number, batch.records + it.records);
    }
    return batch;
  }

  /** Only for a file that is durable. */
  public void add(long last) {
    sql.update("insert into audit_archive (last) values (?) on conflict do nothing", last);
  }

  /** Each checkpoint comes after the records that it is the first to cover. */
  public LogLines lines(long first, long skip, long last) {
    var text = new StringBuilder();
    long room = PAGE_LINES;
    long number = first;
    long given = skip;
    for (; number <= last && room > 0; number++, given = 0) {
      Checkpoint checkpoint = checkpoints.whole(number).orElseThrow(Archives::gone);
      long passed = 0;
      for (Checkpoint.Head head : checkpoint.heads()) {
        long from = head.first() + given - passed;
        long count = Math.min(room, head.last() - from + 1);
        if (count > 0) {
          bodies(head.chain(), from, count).forEach(body -> text.append(body).append('\n'));
          given += count;
          room -= count;
        }
        passed += head.count();
        if (given < passed) {
          return unlessArchived(first, new LogLines(text.toString(), number, given));
        }
      }
      text.append(Json.MAPPER.writeValueAsString(checkpoint)).append('\n');
      room--;
    }
    return unlessArchived(first, new LogLines(text.toString(), number, 0));
  }

  /** Whether records that an archive has are still in the database. */
  public boolean hasLeftovers() {
    return oldestLeftover().isPresent();
  }

  /** Deletes so few that a signature behind this transaction hardly waits. */
  public void deleteSome() {
    int left = DELETED_AT_ONCE;
    for (var it = oldestLeftover(); it.isPresent() && left > 0; it = oldestLeftover()) {
      for (Checkpoint.Head head : it.get().heads()) {
        // Oldest first, since a chain goes on from the last record that it has.
        left -=
            sql.update(
                "delete from audit_record where position in (select position from audit_record"
                    + " where chain = ? and number between ? and ? order by number limit ?)",
                head.chain(),
                head.first(),
                head.last(),
                left);
      }
      if (left > 0) {
        sql.update(
            "update audit_checkpoint set body = null where number = ?", it.get().stub().number());
        left--;
      }
    }
  }

  private Optional<Checkpoint> oldestLeftover() {
    return sql.first(
            "select number from audit_checkpoint where body is not null order by number limit 1",
            row -> row.getLong(1))
        .filter(number -> number <= through())
        .flatMap(checkpoints::whole);
  }

  private List<String> bodies(String chain, long from, long count) {
    return sql.list(
        "select body from audit_record where chain = ? and number >= ? and number < ? order by number",
        row -> row.getString(1),
        chain,
        from,
        from + count);
  }

  // Asked last: deletion starts only once the archive is on record.
  private LogLines unlessArchived(long first, LogLines lines) {
    if (first <= through()) {
      throw gone();
    }
    return lines;
  }

  private static Problem gone() {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "that part of the log is not in the database: it may have been archived meanwhile",
        "run splitpen audit export again");
  }
}
