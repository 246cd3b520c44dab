package org.splitpen.party.blind;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.access.Act;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.links.Expiring;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;

/** The nonces of this process's open requests, each under its key's lease. */
public final class OpenRequests<T extends Wipeable> implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(OpenRequests.class);

  private record Open<S>(String id, String caller, Lease lease, Run run, S secrets, Call until) {}

  private final Map<String, Open<T>> byKey = new ConcurrentHashMap<>();
  private final Store store;

  public OpenRequests(Store store) {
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
      var open =
          new Open<>(idOf.apply(secrets), act.caller().id(), lease, key.run(), secrets, until);
      Optional.ofNullable(byKey.put(key.id(), open)).ifPresent(it -> it.secrets.close());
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
    Open<T> open = byKey.get(key.id());
    if (open == null
        || !open.id.equals(id)
        || !open.caller.equals(act.caller().id())
        || !byKey.remove(key.id(), open)) {
      throw Lease.over();
    }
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

  /** Call it every second. */
  public void sweep() {
    drop(open -> open.until.isOver());
  }

  private void drop(Predicate<Open<T>> unwanted) {
    Expiring.drop(byKey, unwanted, it -> it.secrets.close());
  }

  @Override
  public void close() {
    drop(_ -> true);
  }
}
