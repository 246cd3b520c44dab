package org.splitpen.party.protocols;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.store.Store;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The slow parts of material, made in the background and kept only in memory. One set serves the
 * keys that are made or refreshed together, and never two epochs of one key.
 */
@Component
public final class Stock implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Stock.class);
  private static final Duration UNUSED = Duration.ofMinutes(10);
  private static final int MOST_OCCASIONS = 256;

  private record Kind(String coordinator, String protocol, Curve curve) {}

  /** {@code setsBefore} had been begun when it was first named. */
  private record Occasion(long setsBefore, Call until) {}

  private static final class PartSet {
    final long number;
    final List<byte[]> parts = new ArrayList<>();
    final Map<String, Integer> epochsServed = new HashMap<>();
    Call until = Call.within(UNUSED);

    PartSet(long number) {
      this.number = number;
    }

    void wipe() {
      parts.forEach(part -> Arrays.fill(part, (byte) 0));
    }
  }

  private final ExecutorService background =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("material").factory());
  private final Map<String, SequencedMap<String, Occasion>> byCoordinator = new HashMap<>();
  private final Map<Kind, PartSet> finished = new HashMap<>();
  private final Map<Kind, PartSet> making = new HashMap<>();
  private final PartMaker maker;
  private final boolean atCoordinator;
  private long sets;

  Stock(Store store, PartMaker maker) {
    this.maker = maker;
    this.atCoordinator = store.config().role() == PartyRole.COORDINATOR;
  }

  /** Begins to make the parts, unless some will do. It never waits. */
  public synchronized PartsMade ask(String coordinator, Need need) {
    var kind = new Kind(coordinator, need.protocol().name(), need.curve());
    int count = need.material().parts(atCoordinator);
    Predicate<PartSet> suits = suiting(coordinator, need);
    PartSet done = finished.get(kind);
    if (count == 0 || (done != null && suits.test(done))) {
      return new PartsMade(count, count, false);
    }
    PartSet next = making.get(kind);
    if (next == null) {
      var begun = new PartSet(++sets);
      making.put(kind, begun);
      background.execute(() -> make(kind, need.material(), count, begun));
    }
    return new PartsMade(next != null && suits.test(next) ? next.parts.size() : 0, count, false);
  }

  /** Copies, which {@code owner} wipes. */
  public synchronized List<byte[]> take(String coordinator, Need need, Secrets owner) {
    PartsMade made = ask(coordinator, need);
    if (!made.isReady()) {
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "the primes for the run are not, or no longer, there",
          "try again");
    }
    if (made.of() == 0) {
      return List.of();
    }
    PartSet set =
        requireNonNull(finished.get(new Kind(coordinator, need.protocol().name(), need.curve())));
    set.epochsServed.put(need.run().key(), need.run().epoch());
    set.until = Call.within(UNUSED);
    return set.parts.stream().map(part -> owner.own(part.clone())).toList();
  }

  /** A Paillier key that was stolen before a refresh must not outlive it. */
  private Predicate<PartSet> suiting(String coordinator, Need need) {
    long before = need.occasion().isEmpty() ? 0 : setsBefore(coordinator, need.occasion());
    int epoch = need.run().epoch();
    return set ->
        set.number > before && set.epochsServed.getOrDefault(need.run().key(), epoch) == epoch;
  }

  private long setsBefore(String coordinator, String occasion) {
    var occasions = byCoordinator.computeIfAbsent(coordinator, _ -> new LinkedHashMap<>());
    Occasion known = occasions.remove(occasion);
    long before = known == null ? sets : known.setsBefore;
    occasions.put(occasion, new Occasion(before, Call.within(UNUSED)));
    if (occasions.size() > MOST_OCCASIONS) {
      occasions.pollFirstEntry();
    }
    return before;
  }

  private void make(Kind kind, Material material, int count, PartSet set) {
    try {
      for (int i = 0; i < count && !background.isShutdown(); i++) {
        byte[] part = maker.make(material, kind.curve, i);
        add(kind, set, part, i == count - 1);
        log.info("made prime {} of {} for {} on {}", i + 1, count, kind.protocol, kind.curve.id());
      }
    } catch (RuntimeException e) {
      log.error("making primes failed unexpectedly", e);
    } finally {
      giveUp(kind, set);
    }
  }

  private synchronized void add(Kind kind, PartSet set, byte[] part, boolean last) {
    set.parts.add(part);
    if (last && !background.isShutdown()) {
      making.remove(kind);
      set.until = Call.within(UNUSED);
      Optional.ofNullable(finished.put(kind, set)).ifPresent(PartSet::wipe);
    }
  }

  private synchronized void giveUp(Kind kind, PartSet set) {
    if (making.remove(kind, set)) {
      set.wipe();
    }
  }

  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
  synchronized void sweep() {
    byCoordinator
        .values()
        .forEach(occasions -> occasions.values().removeIf(it -> it.until.isOver()));
    drop(set -> set.until.isOver());
  }

  private void drop(Predicate<PartSet> unwanted) {
    List<PartSet> dropped = finished.values().stream().filter(unwanted).toList();
    dropped.forEach(PartSet::wipe);
    finished.values().removeAll(dropped);
  }

  @Override
  public synchronized void close() {
    background.shutdownNow();
    drop(_ -> true);
  }
}
