package org.splitpen.e2e.faults;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Threads that sign through the module without end, and now and then try the stopped key. */
final class Signers implements AutoCloseable {
  static final int THREADS = 6;

  private final AtomicInteger signed = new AtomicInteger();
  private final ModuleClient module;
  private final Keys keys;
  private final Signatures signatures;
  private final List<Thread> threads;
  private volatile int busy = THREADS;
  private volatile boolean closed;

  Signers(ModuleClient module, Keys keys, Signatures signatures, long seed) {
    this.module = module;
    this.keys = keys;
    this.signatures = signatures;
    threads =
        IntStream.range(0, THREADS)
            .mapToObj(i -> Thread.ofPlatform().daemon().start(() -> sign(i, new Random(seed + i))))
            .toList();
  }

  /** How many of them sign. Fewer leave the processors to what restarts. */
  void keepBusy(int count) {
    busy = count;
  }

  int signed() {
    return signed.get();
  }

  private void sign(int index, Random random) {
    while (!closed) {
      if (index >= busy) {
        Waiting.sleep(20);
        continue;
      }
      List<Keys.Key> choice = random.nextInt(500) == 0 ? keys.all() : keys.busy();
      Keys.Key key =
          random.nextInt(100) == 0 ? keys.stopped() : choice.get(random.nextInt(choice.size()));
      boolean done = signatures.ask(key, module);
      signed.addAndGet(done ? 1 : 0);
      if (busy < THREADS || !(done || key.equals(keys.stopped()))) {
        Waiting.sleep(100 + random.nextInt(400));
      }
    }
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
