package org.splitpen.coordinator.keys;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.Version;
import org.splitpen.api.client.Call;
import org.splitpen.api.peers.Changes;
import org.splitpen.coordinator.cards.CardsHeard;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.coordinator.cosigners.Paired;
import org.splitpen.coordinator.cosigners.Serving;
import org.splitpen.coordinator.signing.Waiting;
import org.splitpen.party.keys.Holding;
import org.splitpen.party.keys.StaleKits;
import org.splitpen.party.peers.AdminResets;
import org.splitpen.party.peers.Faults;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.peers.Peer;
import org.splitpen.store.sealing.Run;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Asks each cosigner what has changed, and finishes what a crash or a restore left half done. */
@Component
final class Reconciler {
  private static final Logger log = LoggerFactory.getLogger(Reconciler.class);

  /** For one round with one cosigner. What is left over waits for the next. */
  private static final Duration DEADLINE = Duration.ofSeconds(4);

  /** What we know of one cosigner. Its lock keeps two rounds with that cosigner apart. */
  private static final class Contact {
    final ReentrantLock lock = new ReentrantLock(true);
    volatile Heard heard = Heard.NOTHING;
    volatile @Nullable Problem silence;
    Set<String> troubles = Set.of();
  }

  private final Map<String, Contact> contacts = new ConcurrentHashMap<>();
  private final Store store;
  private final Cosigners cosigners;
  private final Settlement settlement;
  private final Faults faults;
  private final Waiting waiting;
  private final Serving serving;
  private final ApplicationEventPublisher events;

  Reconciler(
      Store store,
      Cosigners cosigners,
      Settlement settlement,
      Faults faults,
      Waiting waiting,
      Serving serving,
      ApplicationEventPublisher events) {
    this.events = events;
    this.serving = serving;
    this.waiting = waiting;
    this.store = store;
    this.cosigners = cosigners;
    this.settlement = settlement;
    this.faults = faults;
  }

  @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
  void reconcileAll() {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      store
          .read(tables -> tables.peers().pinned())
          .forEach(peer -> threads.execute(() -> reconcile(peer, null)));
    } catch (Problem e) {
      log.error("cannot list the cosigners: {}", e.detail());
    }
  }

  /** A machine that has just been restored should sign as soon as it is paired. */
  @EventListener
  void greet(Paired event) {
    reconcile(event.peer(), null);
  }

  /** What a cosigner said in the last round, unless it did not answer. */
  Optional<Heard> heard(String cosigner) {
    return Optional.ofNullable(contacts.get(cosigner))
        .filter(it -> it.silence == null && !it.heard.equals(Heard.NOTHING))
        .map(it -> it.heard);
  }

  /** Has a round with a cosigner now, about one key, and fails if it does not answer. */
  Heard hear(String cosigner, String key) {
    Peer peer = store.read(tables -> Faults.welcome(tables, cosigner));
    Contact contact = contactWith(cosigner);
    reconcile(peer, key);
    if (contact.silence != null && cosigners.hasSpare(cosigner)) {
      reconcile(peer, key);
    }
    Problem silence = contact.silence;
    if (silence != null) {
      throw silence;
    }
    return contact.heard;
  }

  private Contact contactWith(String cosigner) {
    return contacts.computeIfAbsent(cosigner, _ -> new Contact());
  }

  /** What fails is logged once, and tried again the next time. */
  private void reconcile(Peer peer, @Nullable String only) {
    Contact contact = contactWith(peer.fingerprint());
    try {
      if (peer.isRefused() || !contact.lock.tryLock(DEADLINE.toNanos(), TimeUnit.NANOSECONDS)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return;
    }
    try {
      Set<String> troubles = round(peer, contact, only, Call.within(DEADLINE));
      troubles.stream().filter(it -> !contact.troubles.contains(it)).limit(10).forEach(log::warn);
      if (only != null) {
        return;
      }
      if (troubles.isEmpty() && !contact.troubles.isEmpty()) {
        log.info("in step with {} again", peer.describe());
      }
      contact.troubles = troubles;
    } finally {
      contact.lock.unlock();
    }
  }

  private Set<String> round(Peer peer, Contact contact, @Nullable String only, Call call) {
    List<Runnable> tasks;
    try {
      tasks = tasks(peer, contact, only, call);
      contact.silence = null;
    } catch (Problem e) {
      contact.silence = e;
      serving.hearFailure(peer.fingerprint(), e);
      return Set.of(e.detail());
    }
    var troubles = new TreeSet<String>();
    for (Runnable task : tasks) {
      if (call.isOver()) {
        break;
      }
      try {
        StaleKits.watching(store, task);
      } catch (Problem e) {
        troubles.add(e.detail());
      }
    }
    return troubles;
  }

  private List<Runnable> tasks(Peer peer, Contact contact, @Nullable String only, Call call) {
    String cosigner = peer.fingerprint();
    // Read before asking, so that a key made meanwhile does not look as if the cosigner lacked it.
    var ours = new HashMap<String, Run>();
    List<Key> shared =
        store.read(tables ->
            only == null
                ? tables.keys().heldBy(cosigner)
                : tables.keys().find(only).filter(it -> it.holders().contains(cosigner)).stream()
                    .toList());
    shared.forEach(key -> ours.put(key.id(), key.run()));
    Changes changes =
        cosigners
            .of(peer)
            .exchange(
                new Changes(
                    Version.CURRENT,
                    store.read(Tables::adminResets),
                    List.of(),
                    List.of(),
                    only == null ? contact.heard.keysHash() : null,
                    null,
                    null,
                    only,
                    null),
                call);
    AdminResets.hear(store, peer, changes.adminResets());
    Heard heard = only == null ? contact.heard.after(changes) : contact.heard.after(changes, only);
    contact.heard = heard;
    if (only == null) {
      serving.hear(
          cosigner,
          shared.stream()
              .filter(key -> key.cosigners().size() > 1 && heard.isBehind(key.run()))
              .map(Key::id)
              .toList());
    }
    if (changes.keys() != null) {
      changes.keys().stream()
          .filter(key -> ours.containsKey(key.id()))
          .forEach(key -> waiting.hear(cosigner, key.id(), key.needsApproval()));
    }

    var fellows = new RemoteFellows(store, cosigners, faults, call);
    var tasks = new ArrayList<Runnable>();
    // Each party deletes its own share, so for a while only one of them has the key.
    var deleted = new HashSet<>(heard.deleted());
    deleted.addAll(store.read(tables -> tables.deletions().gone()));
    (only == null
            ? Stream.concat(ours.keySet().stream(), heard.keys().keySet().stream())
            : Stream.of(only))
        .distinct()
        .filter(key -> !deleted.contains(key))
        .filter(key -> !heard.runOf(key).equals(Optional.ofNullable(ours.get(key))))
        .forEach(key ->
            tasks.add(() ->
                store.exclusively(
                    key, () -> settlement.align(key, cosigner, heard.runOf(key), fellows))));
    // Or keys that cannot be mended yet would use up every round.
    Collections.shuffle(tasks);
    Optional.ofNullable(changes.cards())
        .ifPresent(
            cards -> tasks.addFirst(() -> events.publishEvent(new CardsHeard(cosigner, cards))));
    for (Run run : store.read(tables -> tables.runs().unfinished())) {
      store
          .read(tables -> Stored.prepared(tables, run))
          .filter(
              own -> !deleted.contains(run.key()) && fellows.of(own.proposal()).contains(cosigner))
          .ifPresent(own -> tasks.add(() -> settle(own, fellows)));
    }
    changes.pending().stream()
        .limit(Holding.MOST_PENDING)
        .forEach(theirs -> tasks.add(() -> settle(fellows.pending(cosigner, theirs), fellows)));
    return tasks;
  }

  private void settle(Prepared run, Fellows fellows) {
    store.exclusively(run.proposal().keyId().hex(), () -> settlement.settle(run, fellows));
  }
}
