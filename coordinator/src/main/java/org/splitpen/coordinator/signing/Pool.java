package org.splitpen.coordinator.signing;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.links.LiveLink;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.store.sealing.Run;

/** One link's presignatures, refilled in the background. It ends with its link. */
final class Pool implements LiveLink {
  private static final Logger log = LoggerFactory.getLogger(Pool.class);
  private static final Duration REFILL_DEADLINE = Duration.ofSeconds(30);
  private static final Duration CROWDED_PAUSE = Duration.ofMillis(20);

  /** A presignature that has left the pool for good, and the link that it signs on. */
  record Taken(Link link, Presignature presignature) {}

  private final Run run;
  private final String cosigner;
  private final Function<Call, Link> opener;
  private final BatchSize batch;
  private final Executor background;

  private final Deque<Presignature> ready = new ArrayDeque<>();
  private @Nullable Link link;
  private @Nullable Problem end;
  private boolean refilling;
  private Duration lastTook = Duration.ZERO;
  private long lastFilled;

  Pool(
      Run run, String cosigner, Function<Call, Link> opener, BatchSize batch, Executor background) {
    this.run = run;
    this.cosigner = cosigner;
    this.opener = opener;
    this.batch = batch;
    this.background = background;
  }

  /** Waits for a presignature if none is ready. */
  synchronized Taken take(Call call) {
    awaitStock(call);
    var taken = new Taken(requireNonNull(link), ready.remove());
    refillIfLow(call);
    return taken;
  }

  synchronized void awaitStock(Call call) {
    while (end == null && ready.isEmpty()) {
      refillIfLow(call);
      if (call.isOver()) {
        throw new Problem(
            ProblemType.PARTY_UNREACHABLE,
            "no presignature was ready in time: the cosigner is overloaded or does not answer",
            "try again, and check splitpen status");
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, call.nanosLeft());
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        close();
      }
    }
    if (end != null) {
      throw end;
    }
  }

  private void refillIfLow(Call cause) {
    if (!refilling && ready.size() <= batch.lowMark()) {
      if (link != null) {
        batch.adapt(lastTook, Duration.ofNanos(System.nanoTime() - lastFilled), link.roundTrip());
      }
      refilling = true;
      background.execute(() -> refill(cause.requestId()));
    }
  }

  /** Under the id of the request that asked, so that the cosigner's log of a failure has it. */
  private void refill(String requestId) {
    try {
      Call call = Call.within(REFILL_DEADLINE, requestId);
      Link open = openLink(call);
      long began = System.nanoTime();
      stock(presign(open, call), Duration.ofNanos(System.nanoTime() - began), call);
    } catch (Problem problem) {
      end(problem);
    } catch (RuntimeException e) {
      log.error("presigning failed unexpectedly", e);
      end(
          new Problem(
              ProblemType.INTERNAL,
              "presigning failed unexpectedly",
              "read the coordinator's log"));
    }
  }

  private Link openLink(Call call) {
    synchronized (this) {
      if (link != null) {
        return link;
      }
    }
    Link opened = opener.apply(call);
    synchronized (this) {
      link = opened;
      if (end != null) {
        opened.close();
      }
    }
    return opened;
  }

  /** Where other keys' batches have either party's memory, this one waits its turn. */
  private List<Presignature> presign(Link open, Call call) {
    while (true) {
      try {
        return open.presign(batchSize(), call);
      } catch (Problem problem) {
        if (problem.type() != ProblemType.OVERLOADED || call.isOver()) {
          throw problem;
        }
        synchronized (this) {
          batch.shrink();
        }
        LockSupport.parkNanos(CROWDED_PAUSE.toNanos());
      }
    }
  }

  private synchronized int batchSize() {
    return batch.current();
  }

  private synchronized void stock(List<Presignature> made, Duration took, Call call) {
    ready.addAll(made);
    lastTook = took;
    lastFilled = System.nanoTime();
    refilling = false;
    notifyAll();
    if (end == null) {
      refillIfLow(call);
    }
  }

  /** Those who wait hear {@code reason}. Later callers get a new pool. */
  private synchronized void end(Problem reason) {
    if (end == null) {
      end = reason;
    }
    if (link != null) {
      link.close();
    }
    ready.clear();
    notifyAll();
  }

  @Override
  public void close() {
    end(ended());
  }

  static Problem ended() {
    return new Problem(ProblemType.OUT_OF_STEP, "the link ended", "try again");
  }

  @Override
  public Run run() {
    return run;
  }

  @Override
  public String peer() {
    return cosigner;
  }

  @Override
  public synchronized int pooled() {
    return ready.size();
  }

  @Override
  public synchronized boolean isOpen() {
    if (link != null && link.isLost()) {
      close();
    }
    return end == null;
  }
}
