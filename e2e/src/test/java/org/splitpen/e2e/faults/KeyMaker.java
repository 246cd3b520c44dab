package org.splitpen.e2e.faults;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.splitpen.api.Problem;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.profile.Profile;

/** The coordinator's administrator, who makes and refreshes keys as the faults strike. */
final class KeyMaker implements AutoCloseable {
  static final String COMMITTEE = "vault";

  /** The client's own deadline, and room for a busy machine. */
  private static final Duration LIMIT = Duration.ofSeconds(70);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
  private final Profile profile;
  private final Keys keys;
  private final Breaches breaches;
  private final Random random;
  private volatile long usualMillis = 1000;

  KeyMaker(Profile profile, Keys keys, Breaches breaches, long seed) {
    this.profile = profile;
    this.keys = keys;
    this.breaches = breaches;
    this.random = new Random(seed);
  }

  /** About how long a generation or a refresh takes when nothing is wrong. */
  long usualMillis() {
    return usualMillis;
  }

  /** Goes on by itself, and may fail. */
  void begin(boolean refresh) {
    List<Keys.Key> busy = keys.busy();
    Keys.Key key = busy.get(random.nextInt(busy.size()));
    threads.execute(() -> {
      try {
        if (refresh) {
          refresh(key);
        } else {
          create();
        }
      } catch (Problem _) {
        // Counted, and to be expected.
      }
    });
  }

  /** Makes a key, and refreshes one. */
  void requireWorks() {
    breaches.unlessSoon(Promise.RESUMES, Waiting.PATIENCE, this::create);
    breaches.unlessSoon(Promise.RESUMES, Waiting.PATIENCE, () -> refresh(keys.busy().getFirst()));
  }

  static NewKey order(Keys keys) {
    return new NewKey(keys.order(), null, null, null, COMMITTEE);
  }

  private void create() {
    call("create", it -> keys.created(it.createKey(order(keys))));
  }

  private void refresh(Keys.Key key) {
    call("refresh", it -> keys.refreshed(it.refresh(key.id(), new Refresh(null))));
  }

  private void call(String what, Consumer<PartyClient> call) {
    long start = System.nanoTime();
    // A new one each time, as with the command.
    try (var coordinator = new PartyClient(profile)) {
      call.accept(coordinator);
      outcomes.merge(what + " done", 1, Integer::sum);
      // Leans to the quick ones, since the slow ones met a fault.
      usualMillis = Math.min(since(start).toMillis(), usualMillis * 5 / 4);
    } catch (Problem e) {
      outcomes.merge(what + " " + e.type().slug(), 1, Integer::sum);
      throw e;
    } finally {
      if (since(start).compareTo(LIMIT) > 0) {
        breaches.add(Promise.RESUMES, "a call to %s took %s".formatted(what, since(start)));
      }
    }
  }

  private static Duration since(long start) {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  @Override
  public String toString() {
    return outcomes.toString();
  }

  @Override
  public void close() throws InterruptedException {
    threads.shutdown();
    if (!threads.awaitTermination(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
      breaches.add(Promise.RESUMES, "a call to make or refresh a key has not ended");
    }
  }
}
