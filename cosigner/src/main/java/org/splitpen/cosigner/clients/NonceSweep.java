package org.splitpen.cosigner.clients;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.splitpen.api.Limits;
import org.splitpen.party.policy.Judgement;
import org.splitpen.store.Store;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Forgets the nonces of signed requests that went stale long ago. */
@Component
public final class NonceSweep {
  private static final Duration KEPT = Duration.ofMinutes(30);

  /** A client that waits signs its request again, under the same nonce, for up to this long. */
  private static final Duration REACH = Limits.APPROVAL_DEADLINE.plus(Judgement.FRESHNESS);

  /** So many seconds' worth go in one transaction, which signatures wait behind. */
  private static final Duration SLICE = Duration.ofSeconds(5);

  private final Store store;

  NonceSweep(Store store) {
    this.store = store;
  }

  @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
  void sweep() {
    forgetAsOf(Instant.now());
  }

  public void forgetAsOf(Instant now) {
    Instant limit = now.minus(KEPT);
    for (var oldest = oldest();
        oldest.isPresent() && oldest.get().isBefore(limit);
        oldest = oldest()) {
      Instant upTo = oldest.get().plus(SLICE);
      store.change(tables -> tables.trusted().forgetNonces(upTo, REACH));
    }
  }

  private Optional<Instant> oldest() {
    return store.read(tables -> tables.trusted().oldestNonce());
  }
}
