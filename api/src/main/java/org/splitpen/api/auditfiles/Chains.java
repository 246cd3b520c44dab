package org.splitpen.api.auditfiles;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;

/** Follows each chain of a log from record to record, and up to the checkpoint that signs it. */
final class Chains {
  /** One process's chain, as far as it has been read. */
  static final class Chain {
    final Instant began;
    final boolean hasStart;

    /** It began in an earlier file. */
    final boolean goesOn;

    Instant ended;
    boolean stopped;
    private long number;
    private String hash;

    private Chain(AuditRecord first) {
      began = first.time();
      hasStart = first.action().equals(AuditRecord.START);
      goesOn = first.number() > 1;
      ended = began;
      hash = first.hash();
    }
  }

  private final boolean fromTheStart;
  private final Map<String, Chain> chains = new HashMap<>();
  private final List<Checkpoint.Head> unsigned = new ArrayList<>();

  /** Unless {@code fromTheStart}, a chain may have begun in an earlier file. */
  Chains(boolean fromTheStart) {
    this.fromTheStart = fromTheStart;
  }

  void follow(AuditRecord record, Lines line) {
    Chain chain = chains.get(record.chain());
    if (chain != null) {
      requireAfter(chain.number, chain.hash, record, line);
    } else {
      if (fromTheStart || record.number() <= 1) {
        requireAfter(0, AuditRecord.NO_PREVIOUS, record, line);
      }
      chain = new Chain(record);
      chains.put(record.chain(), chain);
    }
    chain.ended = record.time();
    chain.number = record.number();
    chain.hash = record.hash();
    chain.stopped |= record.action().equals(AuditRecord.STOP);
    boolean goesOn = !unsigned.isEmpty() && unsigned.getLast().chain().equals(record.chain());
    long first = goesOn ? unsigned.removeLast().first() : record.number();
    unsigned.add(new Checkpoint.Head(record.chain(), first, record.number(), record.hash()));
  }

  private static void requireAfter(long number, String hash, AuditRecord record, Lines line) {
    if (record.number() != number + 1) {
      throw line.damaged(
          "records were dropped, added or reordered: number %d of this chain should be here, not %d"
              .formatted(number + 1, record.number()));
    }
    if (!record.previous().equals(hash)) {
      throw line.damaged("this record does not follow the one before it; one of them was changed");
    }
  }

  void signedBy(Checkpoint checkpoint, Lines line) {
    if (!checkpoint.heads().equals(unsigned)) {
      throw line.damaged(
          "the records before this checkpoint are not those that it signs: some were dropped, added, changed or reordered");
    }
    unsigned.clear();
  }

  Collection<Chain> all() {
    return chains.values();
  }
}
