package org.splitpen.party.links;

import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.party.monitoring.Meters;
import org.splitpen.store.Store;

/** A process's links, each until something says that it should no longer exist. */
public final class LinkTable<L extends LiveLink> implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(LinkTable.class);

  // Upper estimates for the largest curve.
  private static final long LINK_BYTES = 64 << 10;
  private static final long PRESIGNATURE_BYTES = 2 << 10;

  private final class Entry {
    final L link;
    volatile long used = System.nanoTime();

    Entry(L link) {
      this.link = link;
    }
  }

  private final Map<String, Entry> entries = new ConcurrentHashMap<>();
  private final Store store;
  private final HsmWatch hsm;
  private final ClockWatch clock;

  public LinkTable(Store store, HsmWatch hsm, ClockWatch clock) {
    this.store = store;
    this.hsm = hsm;
    this.clock = clock;
  }

  /** This, with its size among the metrics. */
  public LinkTable<L> shownIn(Meters meters) {
    meters.gauge("links", "Links that this process has open.", this::size);
    meters.gauge(
        "presignatures",
        "Presignatures in all its pools.",
        () -> entries.values().stream().mapToLong(it -> it.link.pooled()).sum());
    return this;
  }

  /** Half of the pool memory is for links at rest, and half for the batches that fill them. */
  public static long halfOfPoolMemory(Store store) {
    return store.config().poolMemoryBytes() / 2;
  }

  public int size() {
    return entries.size();
  }

  public Optional<L> find(String id) {
    requireSound();
    Entry entry = entries.get(id);
    if (entry == null || !entry.link.isOpen()) {
      return Optional.empty();
    }
    entry.used = System.nanoTime();
    return Optional.of(entry.link);
  }

  /** {@code maker} must be quick: other links wait for it. */
  public L findOrMake(String id, Supplier<L> maker) {
    return find(id)
        .orElseGet(() -> {
          makeRoom();
          return entries.compute(
                  id, (_, old) -> old != null && old.link.isOpen() ? old : new Entry(maker.get()))
              .link;
        });
  }

  /** Ends the links that may not go on. Call it every second. */
  public void sweep() {
    try {
      requireSound();
      long idle = store.config().linkIdle().toNanos();
      drop(entry ->
          System.nanoTime() - entry.used > idle
              || !entry.link.isOpen()
              || entry.link.isAbandoned()
              || !isWanted(entry.link));
      makeRoom();
    } catch (Problem _) {
      // Without its HSM or its database, a party cannot tell which epoch is current.
      close();
    }
  }

  // A pool could sign on without the HSM, but whoever pulls an HSM means the signing to stop.
  private void requireSound() {
    if (clock.hasJumped()) {
      log.warn("the clock jumped, as when a machine resumes from a snapshot; dropping every link");
      close();
    }
    hsm.require();
  }

  private boolean isWanted(LiveLink link) {
    return store.read(tables ->
        tables
                .keys()
                .find(link.run().key())
                .filter(key -> key.enabled() && key.run().equals(link.run()))
                .isPresent()
            && tables
                .peers()
                .find(link.peer())
                .filter(peer -> peer.pinned() && !peer.isRefused())
                .isPresent());
  }

  private synchronized void makeRoom() {
    long excess = entries.values().stream().mapToLong(this::bytes).sum() - halfOfPoolMemory(store);
    while (excess > 0 && !entries.isEmpty()) {
      Entry stalest =
          Collections.min(entries.values(), Comparator.comparingLong(entry -> entry.used));
      excess -= bytes(stalest);
      drop(stalest::equals);
    }
  }

  private long bytes(Entry entry) {
    return LINK_BYTES + PRESIGNATURE_BYTES * entry.link.pooled();
  }

  private synchronized void drop(Predicate<Entry> unwanted) {
    entries.forEach((id, entry) -> {
      if (unwanted.test(entry)) {
        entry.link.close();
        entries.remove(id, entry);
      }
    });
  }

  /** Drops every link. New ones can still be made. */
  @Override
  public void close() {
    drop(_ -> true);
  }
}
