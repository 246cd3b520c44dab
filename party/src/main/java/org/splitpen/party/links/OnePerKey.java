package org.splitpen.party.links;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.splitpen.api.client.Call;
import org.splitpen.protocol.secret.Wipeable;

/** The secrets of each key's one open request, until its caller comes back for them. */
public final class OnePerKey<T extends Wipeable> implements AutoCloseable {
  private record Open<S>(String id, String caller, S secrets, Call until) {}

  private final Map<String, Open<T>> byKey = new ConcurrentHashMap<>();

  /** Wipes the request that the key had. */
  public void put(String key, String id, String caller, T secrets, Call until) {
    Optional.ofNullable(byKey.put(key, new Open<>(id, caller, secrets, until)))
        .ifPresent(it -> it.secrets.close());
  }

  /** Gives them out once, and the taker wipes them. */
  public Optional<T> take(String key, String id, String caller) {
    return Optional.ofNullable(byKey.get(key))
        .filter(it -> it.id.equals(id) && it.caller.equals(caller) && byKey.remove(key, it))
        .map(Open::secrets);
  }

  /** Wipes those whose time is over. */
  public void sweep() {
    drop(it -> it.until.isOver());
  }

  private void drop(Predicate<Open<T>> unwanted) {
    Expiring.drop(byKey, unwanted, it -> it.secrets.close());
  }

  @Override
  public void close() {
    drop(_ -> true);
  }
}
