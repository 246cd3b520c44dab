package org.splitpen.protocol.rounds;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.ToIntFunction;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** Secrets that each wait for the one message with a given header. When full, the oldest goes. */
final class Shelf<T extends Wipeable> {
  private final SequencedMap<Header, Lifetime.Held<T>> waiting = new LinkedHashMap<>();
  private final Lifetime lifetime;
  private final int capacity;

  /** The shelf shares the link's lock, and ends with the link. */
  Shelf(Lifetime lifetime, int capacity) {
    this.lifetime = lifetime;
    this.capacity = capacity;
  }

  /** Takes over the secret. A closed link wipes it and refuses. */
  void put(Header header, T secret) throws OutOfStep {
    synchronized (lifetime) {
      Lifetime.Held<T> held = lifetime.hold(secret);
      if (waiting.size() == capacity) {
        dropOldest();
      }
      waiting.put(header, held);
    }
  }

  /** Removes a secret, for the caller to close. Of any number of callers, one gets it. */
  T take(Header header, OutOfStep.Reason ifAbsent) throws OutOfStep {
    synchronized (lifetime) {
      Lifetime.Held<T> held = waiting.remove(header);
      if (held == null) {
        throw new OutOfStep(ifAbsent);
      }
      return held.take(ifAbsent);
    }
  }

  /** Removes all, the oldest first. {@code owner} wipes them. */
  List<T> takeAll(Secrets owner) throws OutOfStep {
    synchronized (lifetime) {
      var all = new ArrayList<T>();
      for (Header header : List.copyOf(waiting.keySet())) {
        all.add(owner.own(take(header, OutOfStep.Reason.CLOSED)));
      }
      return all;
    }
  }

  /** Returns false if there was nothing to drop. */
  boolean dropOldest() {
    synchronized (lifetime) {
      var oldest = waiting.pollFirstEntry();
      if (oldest != null) {
        oldest.getValue().close();
      }
      return oldest != null;
    }
  }

  int size() {
    synchronized (lifetime) {
      return lifetime.isOpen() ? waiting.size() : 0;
    }
  }

  /** The greatest of a public measure over all that wait, or zero. */
  int max(ToIntFunction<T> measure) {
    synchronized (lifetime) {
      return waiting.values().stream().mapToInt(held -> held.measure(measure)).max().orElse(0);
    }
  }
}
