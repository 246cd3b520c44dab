package org.splitpen.party.links;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** For maps of secrets that wait for their next message. */
public final class Expiring {
  private Expiring() {}

  /** Wipes each that it removes. One that a request has taken meanwhile is that request's. */
  public static <K, V> void drop(Map<K, V> waiting, Predicate<V> unwanted, Consumer<V> wipe) {
    waiting.forEach((key, value) -> {
      if (unwanted.test(value) && waiting.remove(key, value)) {
        wipe.accept(value);
      }
    });
  }
}
