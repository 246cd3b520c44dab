package org.splitpen.api.auditfiles;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditState;

/**
 * What some logs show, each of which is whole and its party's own.
 *
 * @param matched the signatures that two of the logs record alike
 * @param beyondReach those from a time that the other party's files do not surely cover
 * @param withOthers those whose other party's log was not given
 */
public record Verdict(
    boolean ok,
    List<Summary> logs,
    long matched,
    long beyondReach,
    long withOthers,
    List<Findings> findings) {

  /**
   * One party's log.
   *
   * @param since absent if the files start the log
   * @param allowed the signatures that it allowed, whatever came of them
   * @param keptUntil the time of its latest checkpoint that another of the logs keeps
   */
  public record Summary(
      String kind,
      String name,
      String fingerprint,
      String words,
      @Nullable Instant since,
      Instant until,
      long firstCheckpoint,
      long lastCheckpoint,
      long records,
      long allowed,
      @Nullable Instant keptUntil,
      List<AuditState.Gap> gaps) {}

  /** All the findings of one kind, of which the earliest are spelt out. */
  public record Findings(Kind kind, boolean fails, long count, List<Finding> earliest) {}

  /**
   * One thing that was found.
   *
   * @param lines each as FILE:LINE
   * @param records those on the lines, unless they are checkpoints
   */
  public record Finding(Instant time, String text, List<String> lines, List<AuditRecord> records) {}

  /** The names are public, and never change. */
  public enum Kind {
    REWRITTEN(true, "checkpoints that one party keeps and their signer's log lacks"),
    NONCE_TWICE(true, "nonces seen twice"),
    SPENT_TWICE(true, "presignatures spent twice"),
    DIFFERENT_DIGEST(true, "signatures recorded with different digests or keys"),
    ONE_SIDED(true, "signatures that only one party recorded"),
    IN_GAP(false, "signatures in the other party's gap"),
    IN_FLIGHT(false, "signatures in flight at a crash"),
    ABANDONED(false, "signatures that the cosigner allowed and the coordinator says failed"),
    LET_GO(false, "signatures that failed after the cosigner could have finished them alone"),
    CARD_MISMATCH(false, "checks of a card's record that the coordinator's list failed"),
    MISDATED(false, "records whose time is far from their checkpoint's, or from the other party's");

    private final boolean fails;
    private final String title;

    Kind(boolean fails, String title) {
      this.fails = fails;
      this.title = title;
    }

    public boolean fails() {
      return fails;
    }

    public String title() {
      return title;
    }

    @JsonValue
    public String slug() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
