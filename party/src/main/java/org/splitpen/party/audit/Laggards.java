package org.splitpen.party.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.Store;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Notices a peer that goes on signing and shows no checkpoints, and so could rewrite its past. */
@Component
public final class Laggards {
  /** Only minutes with signatures count, so a peer that was down or idle is no laggard. */
  public static final int MOST_MINUTES = 5;

  private record Lag(long checkpoint, int minutes) {}

  private final Store store;
  private final Set<String> signing = ConcurrentHashMap.newKeySet();
  private final Map<String, Lag> lags = new HashMap<>();

  Laggards(Store store) {
    this.store = store;
  }

  public void signedWith(String peer) {
    signing.add(peer);
  }

  @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
  public synchronized void endMinute() {
    for (String peer : List.copyOf(signing)) {
      signing.remove(peer);
      long kept =
          Stub.numberOf(store.read(tables -> tables.peerCheckpoints().latestOf(peer)).orElse(null));
      Lag lag =
          lags.merge(
              peer,
              new Lag(kept, 0),
              (old, fresh) -> old.checkpoint == kept ? new Lag(kept, old.minutes + 1) : fresh);
      if (lag.minutes >= MOST_MINUTES) {
        store.change(tables ->
            tables
                .peers()
                .find(peer)
                .ifPresent(it ->
                    Witness.raise(
                        tables,
                        it,
                        "goes on signing, and has shown no new audit checkpoint for %d minutes"
                            .formatted(MOST_MINUTES))));
      }
    }
  }
}
