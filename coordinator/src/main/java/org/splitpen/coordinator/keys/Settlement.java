package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.party.commit.Ledger;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.audit.Event;
import org.splitpen.store.sealing.Run;
import org.splitpen.store.sealing.SealedShares;
import org.springframework.stereotype.Component;

/** The coordinator's rules for bringing runs to their end (docs/protocol.md, section 2.3). */
@Component
final class Settlement {
  private static final Event CAUSE = Event.of(Event.PARTY, "key.settle");

  private final TwoPhase twoPhase;
  private final Ledger ledger;

  Settlement(TwoPhase twoPhase, Ledger ledger) {
    this.twoPhase = twoPhase;
    this.ledger = ledger;
  }

  /** An attempt at the next epoch that no holder has seen. */
  int nextAttempt(Proposal current, Fellows fellows) {
    Run run = TwoPhase.runOf(current);
    Run highest =
        Stream.concat(
                twoPhase.highest(run.key()).stream(),
                fellows.of(current).stream().map(it -> fellows.highest(it, run)))
            .max(Run.ORDER)
            .orElseThrow();
    if (highest.epoch() > run.epoch() + 1 || highest.attempt() == Integer.MAX_VALUE) {
      throw SealedShares.alreadyReached(highest);
    }
    return highest.epoch() > run.epoch() ? highest.attempt() + 1 : 1;
  }

  /** We switch, and destroy our old share, only once a cosigner has stored the commit too. */
  void deliver(Commit commit, Event cause, Fellows fellows) {
    Problem failure = null;
    boolean stored = false;
    for (String cosigner : fellows.of(commit.proposal())) {
      try {
        fellows.commit(cosigner, commit);
      } catch (Problem e) {
        failure = e;
        continue;
      }
      // At once, or a silent third holder would keep us at an epoch that this one has left.
      if (!stored) {
        twoPhase.take(commit, cause);
        stored = true;
      }
    }
    if (!stored) {
      throw requireNonNull(failure);
    }
  }

  /** Ends a run that we have as PENDING or COMMITTED, or that a cosigner has as PENDING. */
  void settle(Prepared prepared, Fellows fellows) {
    Run run = TwoPhase.runOf(prepared.proposal());
    List<String> cosigners = fellows.of(prepared.proposal());
    Predicate<Commit> decides = commit -> !run.isAbove(runOf(commit));
    // Our own database may have been restored, so every cosigner must say that it has no commit.
    Optional<Commit> commit =
        ledger
            .read(rows -> rows.newestCommit(run.key()))
            .filter(decides)
            .or(() ->
                cosigners.stream()
                    .flatMap(it -> fellows.newestCommit(it, run).stream())
                    .filter(decides)
                    .findFirst());
    if (commit.isPresent()) {
      deliver(commit.get(), CAUSE, fellows);
    } else if (twoPhase.abort(run)) {
      // Stored before it is sent, so that we never commit what we have told others to give up.
      cosigners.forEach(it -> fellows.abort(it, prepared));
    }
  }

  /** Brings whichever is behind, we or this cosigner, to the other's commit. */
  void align(String key, String cosigner, Optional<Run> theirs, Fellows fellows) {
    Optional<Run> ours = ledger.read(rows -> rows.current(key));
    if (theirs.isPresent() && ours.map(theirs.get()::isAbove).orElse(true)) {
      fellows
          .newestCommit(cosigner, theirs.get())
          .ifPresent(commit -> {
            try {
              twoPhase.take(commit, CAUSE);
            } catch (Problem noShare) {
              if (ours.isEmpty()) {
                relay(commit, cosigner, fellows);
              }
              throw noShare;
            }
          });
    } else if (!ours.equals(theirs)) {
      fellows.commit(cosigner, ledger.read(rows -> rows.newestCommit(key)).orElseThrow());
    }
  }

  /** Two cosigners can repair us only at one epoch, and hear of each other only through us. */
  private static void relay(Commit commit, String from, Fellows fellows) {
    Run run = runOf(commit);
    for (String other : fellows.of(commit.proposal())) {
      if (!other.equals(from)
          && fellows.newestCommit(other, run).map(it -> run.isAbove(runOf(it))).orElse(true)) {
        fellows.commit(other, commit);
      }
    }
  }

  private static Run runOf(Commit commit) {
    return TwoPhase.runOf(commit.proposal());
  }
}
