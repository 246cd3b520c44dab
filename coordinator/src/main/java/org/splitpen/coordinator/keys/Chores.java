package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.peers.Faults;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** Runs the chores of {@link Upkeep}, and remembers which have failed or wait for primes. */
@Component
final class Chores {
  private static final Logger log = LoggerFactory.getLogger(Chores.class);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  /** {@code occasion} is shared by the keys that came due together, and so can share primes. */
  interface Chore {
    void run(RemoteFellows fellows, String occasion);
  }

  /** One line of work on one sharing of a key. A setback in another line does not hold it up. */
  private record Task(Run run, List<String> holders, String line) {}

  /** A failed refresh can leave an object in each HSM, so it is tried ever more rarely. */
  private record Setback(Duration pause, Call until) {}

  private final Map<Task, Setback> setbacks = new ConcurrentHashMap<>();
  private final Map<Task, String> awaitingPrimes = new ConcurrentHashMap<>();
  private final Store store;
  private final Cosigners cosigners;
  private final Faults faults;
  private volatile String pass = "";

  Chores(Store store, Cosigners cosigners, Faults faults) {
    this.store = store;
    this.cosigners = cosigners;
    this.faults = faults;
  }

  void beginPass(List<Key> keys) {
    pass = Call.newRequestId();
    Set<Run> current = keys.stream().map(Key::run).collect(Collectors.toSet());
    setbacks.keySet().removeIf(it -> !current.contains(it.run));
    awaitingPrimes.keySet().removeIf(it -> !current.contains(it.run));
  }

  void attempt(Key key, String line, Chore chore) {
    var task = new Task(key.run(), key.holders(), line);
    Optional<Setback> last = Optional.ofNullable(setbacks.get(task));
    if (last.filter(it -> !it.until.isOver()).isPresent()
        || !store.read(tables -> tables.keys().find(key.id())).equals(Optional.of(key))) {
      return;
    }
    String occasion = requireNonNullElse(awaitingPrimes.remove(task), pass);
    try {
      chore.run(
          new RemoteFellows(store, cosigners, faults, Call.within(Generator.DEADLINE)), occasion);
      setbacks.remove(task);
    } catch (Problem e) {
      if (e.type() == ProblemType.MATERIAL_PENDING) {
        awaitingPrimes.put(task, occasion);
        return;
      }
      Duration pause =
          last.map(it -> Collections.min(List.of(it.pause.multipliedBy(2), LONGEST_PAUSE)))
              .orElse(FIRST_PAUSE);
      setbacks.put(task, new Setback(pause, Call.within(pause)));
      log.warn(
          "cannot look after the key {}, and tries again in {} s: {}",
          key.name(),
          pause.toSeconds(),
          e.detail());
    }
  }
}
