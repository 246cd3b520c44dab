package org.splitpen.cosigner.keys;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.links.Expiring;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.generation.Progress;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.sealing.Run;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The runs that wait for their next message. Their secrets are wiped if it does not come. */
@Component
final class Rounds implements AutoCloseable {
  private static final int MOST = 64;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /**
   * A run, and where it waits: in a round, or with its new share for the others' backups.
   *
   * @param sent our last message
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Waiting(Proposal proposal, Progress progress, byte[] sent, Call until) {}

  private final Map<Run, Waiting> waiting = new ConcurrentHashMap<>();

  void requireRoom() {
    if (waiting.size() >= MOST) {
      throw new Problem(
          ProblemType.OVERLOADED,
          "%d keys are being made or refreshed at once, which is the limit".formatted(MOST),
          "try again in a minute");
    }
  }

  /** Keeps the run, and returns {@code message}. */
  byte[] keep(Proposal proposal, Progress progress, byte[] message) {
    waiting.put(
        TwoPhase.runOf(proposal), new Waiting(proposal, progress, message, Call.within(PATIENCE)));
    return message;
  }

  Optional<Proposal> proposalOf(Run run) {
    return Optional.ofNullable(waiting.get(run)).map(Waiting::proposal);
  }

  /** Of any number of callers one gets the run, so that no step is answered twice. */
  Waiting take(Run run, String coordinator, Class<? extends Progress> expected) {
    Waiting found = waiting.get(run);
    if (found == null
        || !expected.isInstance(found.progress)
        || !found.proposal.holder(Holder.COORDINATOR).fingerprint().equals(coordinator)
        || !waiting.remove(run, found)) {
      throw lost();
    }
    return found;
  }

  static Problem lost() {
    return new Problem(
        ProblemType.OUT_OF_STEP, "the run is over, or was lost in a restart", "try again");
  }

  @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    drop(it -> it.until.isOver());
  }

  private void drop(Predicate<Waiting> unwanted) {
    Expiring.drop(waiting, unwanted, it -> it.progress.close());
  }

  @Override
  public void close() {
    drop(_ -> true);
  }
}
