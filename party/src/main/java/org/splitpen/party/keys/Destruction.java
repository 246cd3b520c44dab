package org.splitpen.party.keys;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Destroys this party's shares of the keys whose waiting time is over. */
@Component
public final class Destruction {
  private static final Logger log = LoggerFactory.getLogger(Destruction.class);

  private static final Duration UNWATCHED = Duration.ofHours(1);

  /** No whole number of days, so that a nightly restart does not put a deletion off for ever. */
  private static final Duration REPRIEVE = Duration.ofHours(36);

  private final Store store;
  private Instant watched = Instant.EPOCH;
  private volatile Set<String> coming = Set.of();

  Destruction(Store store) {
    this.store = store;
  }

  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
  void sweep() {
    try {
      watch(Instant.now());
    } catch (Problem e) {
      log.warn("cannot destroy the shares of deleted keys yet: {}", e.detail());
    }
  }

  /**
   * Destroys only what it saw come due. A restored database may have forgotten that a deletion was
   * called off, and a clock may jump.
   */
  public synchronized void watch(Instant now) {
    // Its administrator has yet to say which of the backup's deletions still stand.
    store.requireConfirmed();
    Instant soon = now.plus(UNWATCHED);
    boolean jumped = now.isAfter(watched.plus(UNWATCHED));
    // PostgreSQL can be restored under a process that goes on running.
    Function<Tables, List<String>> unseen =
        tables ->
            tables.deletions().due(jumped ? soon : now).stream()
                .filter(id -> jumped || !coming.contains(id))
                .toList();
    if (!store.read(unseen).isEmpty()) {
      Instant later = now.plus(REPRIEVE).truncatedTo(ChronoUnit.SECONDS);
      store.change(tables -> unseen.apply(tables).forEach(id -> putOff(tables, id, later)));
    }
    coming = Set.copyOf(store.read(tables -> tables.deletions().due(soon)));
    watched = now;
    sweep(now);
  }

  private static void putOff(Tables tables, String id, Instant time) {
    tables.deletions().putOff(id, time);
    tables
        .alarms()
        .raise(
            "the deletion of the key %s came due across a restart, a restore or a jump of the clock, and is put off to %s; splitpen key enable calls it off"
                .formatted(KeyAccess.existing(tables, id).name(), time));
  }

  public void sweep(Instant now) {
    if (!store.read(tables -> tables.deletions().due(now)).isEmpty()) {
      store.change(tables -> tables.deletions().due(now).forEach(id -> erase(tables, id)));
    }
    // After the commit, so that no `key enable` finds a key without its share.
    store.shares().destroyAll(store.read(tables -> tables.deletions().gone()));
  }

  private static void erase(Tables tables, String id) {
    Key key = KeyAccess.existing(tables, id);
    tables.deletions().erase(key);
    tables.audit().append(Event.of(Event.PARTY, "key.destroy").key(id, key.name()));
  }
}
