package org.splitpen.party.access;

import java.util.HashMap;
import java.util.Map;

/**
 * Shares out the requests that may be under way. A client gets another only while it has fewer than
 * are free, so a flood stops at half of them, and there is room for the next client.
 */
final class Admission {
  private final Map<String, Integer> underWay = new HashMap<>();
  private final int limit;
  private int total;

  Admission(int limit) {
    this.limit = limit;
  }

  synchronized boolean enter(String client) {
    if (underWay.getOrDefault(client, 0) >= limit - total) {
      return false;
    }
    underWay.merge(client, 1, Integer::sum);
    total++;
    return true;
  }

  synchronized void leave(String client) {
    underWay.computeIfPresent(client, (_, count) -> count == 1 ? null : count - 1);
    total--;
  }

  synchronized int total() {
    return total;
  }
}
