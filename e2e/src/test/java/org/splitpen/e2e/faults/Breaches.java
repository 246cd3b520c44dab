package org.splitpen.e2e.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.splitpen.api.Problem;

/** The promises that were seen broken, and how. */
final class Breaches {
  private static final int SHOWN = 5;

  private final Map<Promise, List<String>> found = new EnumMap<>(Promise.class);

  synchronized void add(Promise promise, String how) {
    found.computeIfAbsent(promise, _ -> new ArrayList<>()).add(how);
  }

  /** Whether {@code check} passed in time. If not, its last failure is the breach. */
  boolean unlessSoon(Promise promise, Duration patience, Runnable check) {
    try {
      Waiting.until(patience, check);
      return true;
    } catch (AssertionError | Problem e) {
      add(promise, String.valueOf(e.getMessage()).strip());
      return false;
    }
  }

  synchronized boolean isEmpty() {
    return found.isEmpty();
  }

  /** Those since the last call. */
  synchronized Map<Promise, List<String>> take() {
    var taken = new EnumMap<>(found);
    found.clear();
    return taken;
  }

  @Override
  public synchronized String toString() {
    var text = new StringBuilder();
    found.forEach((promise, all) -> {
      text.append("BROKEN, %d times: %s%n".formatted(all.size(), promise));
      all.stream().limit(SHOWN).forEach(how -> text.append("  " + how + "\n"));
    });
    return text.toString();
  }
}
