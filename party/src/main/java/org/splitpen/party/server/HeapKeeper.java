package org.splitpen.party.server;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the heap near what is in use. The serial collector lets old garbage grow to the heap's
 * limit, which is meant for full pools and long listings.
 */
final class HeapKeeper implements Runnable {
  private static final long SLACK_BYTES = 24 << 20;

  private final MemoryPoolMXBean old;

  private HeapKeeper(MemoryPoolMXBean old) {
    this.old = old;
  }

  static void start() {
    var thread = Thread.ofPlatform().daemon().name("heap").factory();
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Tenured Gen")) {
        var _ =
            Executors.newSingleThreadScheduledExecutor(thread)
                .scheduleWithFixedDelay(new HeapKeeper(pool), 0, 250, TimeUnit.MILLISECONDS);
      }
    }
  }

  @Override
  public void run() {
    long live = old.getCollectionUsage().getUsed();
    if (old.getUsage().getUsed() > live + live / 4 + SLACK_BYTES) {
      System.gc();
    }
  }
}
