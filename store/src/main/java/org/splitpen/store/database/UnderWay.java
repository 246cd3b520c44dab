package org.splitpen.store.database;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** The names of the work that this process's threads are at. */
final class UnderWay {
  private final Set<String> names = ConcurrentHashMap.newKeySet();

  /** False if a thread is at work of that name, and otherwise what {@code work} returns. */
  boolean unlessBusy(String name, BooleanSupplier work) {
    if (!names.add(name)) {
      return false;
    }
    try {
      return work.getAsBoolean();
    } finally {
      names.remove(name);
    }
  }
}
