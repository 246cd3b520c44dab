package org.splitpen.party.blind;

import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.access.Act;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.links.OnePerKey;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The nonces of this process's open requests, each under its key's lease. {@code T} is what this
 * party's side keeps.
 */
@Component
public final class OpenRequests<T extends Wipeable> implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(OpenRequests.class);

  private record Open<S extends Wipeable>(Lease lease, Run run, S secrets) implements Wipeable {
    @Override
    public void close() {
      secrets.close();
    }
  }

  private final OnePerKey<Open<T>> byKey = new OnePerKey<>();
  private final Store store;

  OpenRequests(Store store) {
    this.store = store;
  }

  /** Takes the lease, and only then makes a nonce. */
  public T open(Act act, Key key, Supplier<T> making, Function<T, String> idOf) {
    Lease lease =
        act.write(tables -> {
          Lease taken = Lease.take(tables, KeyAccess.requireCurrent(tables, key.run()));
          // Or a client could hold the key, again and again, and leave no trace.
          tables.audit().append(act.event());
          return taken;
        });
    Call until = Call.within(Limits.BLIND_REQUEST);
    try {
      T secrets = making.get();
      byKey.put(
          key.id(),
          idOf.apply(secrets),
          act.caller().id(),
          new Open<>(lease, key.run(), secrets),
          until);
      return secrets;
    } catch (RuntimeException e) {
      giveUp(lease);
      throw e;
    }
  }

  /**
   * Removes the request, and wipes it whatever comes of {@code answer}, which must end the lease.
   */
  public <A> A answer(Act act, Key key, String id, BiFunction<T, Lease, A> answer) {
    Open<T> open = byKey.take(key.id(), id, act.caller().id()).orElseThrow(Lease::over);
    try (T secrets = open.secrets) {
      if (!open.run.equals(key.run())) {
        throw Lease.over();
      }
      return answer.apply(secrets, open.lease);
    } catch (RuntimeException e) {
      giveUp(open.lease);
      throw e;
    }
  }

  /**
   * Approvers cannot be asked about an m' that changes with each try, but they can open a window.
   */
  public static Problem needsWindow(Key key) {
    return new Problem(
        ProblemType.POLICY_REFUSED,
        "the rule approvals of the blind key %s is met only by a window, and none is open"
            .formatted(key.name()),
        "ask for one with splitpen request open");
  }

  private void giveUp(Lease lease) {
    try {
      store.write(lease::giveUp);
    } catch (Problem e) {
      log.warn("a blind request's lease is left to time out: {}", e.detail());
    }
  }

  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    byKey.sweep();
  }

  @Override
  public void close() {
    byKey.close();
  }
}
