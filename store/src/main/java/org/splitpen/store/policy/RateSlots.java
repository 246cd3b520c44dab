package org.splitpen.store.policy;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.splitpen.store.database.Sql;

/**
 * A sliding window. A rate of N has up to N slots, each with the time of a signature, and the next
 * signature takes the oldest once that has left the window.
 */
public final class RateSlots {
  /** A slot, and when it was last taken. */
  public record Slot(long position, Instant time) {}

  private final Sql sql;

  public RateSlots(Sql sql) {
    this.sql = sql;
  }

  /** When the next signature may be made, if not now. */
  public Optional<Instant> fullUntil(String keyId, int count, Duration period, Instant now) {
    return slots(keyId) < count
        ? Optional.empty()
        : oldest(keyId).map(it -> it.time.plus(period)).filter(free -> free.isAfter(now));
  }

  /** Counts a signature, for which {@link #fullUntil} has found room in this transaction. */
  public Slot take(String keyId, Duration period, Instant now) {
    Optional<Slot> free = oldest(keyId).filter(it -> !it.time.plus(period).isAfter(now));
    if (free.isPresent()) {
      sql.update("update rate_slot set time = ? where position = ?", now, free.get().position);
      return new Slot(free.get().position, now);
    }
    sql.update("update policy set slots = slots + 1 where key_id = ?", keyId);
    return sql.first(
            "insert into rate_slot (key_id, time) values (?, ?) returning position",
            row -> new Slot(row.getLong(1), now),
            keyId,
            now)
        .orElseThrow();
  }

  /** For a signature that was not made. A slot that has been taken again since stays taken. */
  public void giveBack(String keyId, Slot slot) {
    sql.update(
        "update rate_slot set time = 0 where key_id = ? and position = ? and time = ?",
        keyId,
        slot.position,
        slot.time);
  }

  /** Keeps the newest {@code count} for a new rate, and none later than now. */
  public void fit(String keyId, int count, Instant now) {
    int extra = slots(keyId) - count;
    if (extra > 0) {
      sql.update(
          "delete from rate_slot where position in"
              + " (select position from rate_slot where key_id = ? order by time limit ?)",
          keyId,
          extra);
      sql.update("update policy set slots = ? where key_id = ?", count, keyId);
    }
    // After a clock was wrong, setting the policy again ends the wait for a time far off.
    sql.update("update rate_slot set time = ? where key_id = ? and time > ?", now, keyId, now);
  }

  private Optional<Slot> oldest(String keyId) {
    return sql.first(
        "select position, time from rate_slot where key_id = ? order by time limit 1",
        row -> new Slot(row.getLong(1), Sql.time(row, "time")),
        keyId);
  }

  private int slots(String keyId) {
    return sql.first("select slots from policy where key_id = ?", row -> row.getInt(1), keyId)
        .orElse(0);
  }
}
