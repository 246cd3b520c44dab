package org.splitpen.cosigner.signing;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.splitpen.api.client.Call;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.links.LiveLink;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;

/** Our end of a link to one coordinator's process. */
final class Link implements LiveLink {
  /** A coordinator does not say when it gives a batch up, and other links need that memory. */
  private static final Duration BETWEEN_STEPS = Duration.ofSeconds(10);

  private final Run run;
  private final String peer;
  private final CosignerLink state;
  private final AtomicInteger openBatches = new AtomicInteger();
  private final AtomicInteger steps = new AtomicInteger();
  private volatile Call nextStep = Call.within(BETWEEN_STEPS);

  Link(Key key, LinkContext context) {
    run = key.run();
    peer = key.holders().getFirst();
    MemoryBudget counted = bytes -> context.budget().tryLease(bytes).map(this::counting);
    state = Offerings.protocol(key).accept(context.with(counted));
  }

  private MemoryBudget.Lease counting(MemoryBudget.Lease lease) {
    openBatches.incrementAndGet();
    return () -> {
      openBatches.decrementAndGet();
      lease.close();
    };
  }

  CosignerLink state() {
    return state;
  }

  /** Says that a message of opening or presigning is being read or answered, until it is closed. */
  Wipeable step() {
    steps.incrementAndGet();
    return () -> {
      nextStep = Call.within(BETWEEN_STEPS);
      steps.decrementAndGet();
    };
  }

  @Override
  public Run run() {
    return run;
  }

  @Override
  public String peer() {
    return peer;
  }

  @Override
  public int pooled() {
    return state.pooled();
  }

  @Override
  public boolean isOpen() {
    return state.isOpen();
  }

  @Override
  public boolean isAbandoned() {
    return openBatches.get() > 0 && steps.get() == 0 && nextStep.isOver();
  }

  @Override
  public void close() {
    state.close();
  }
}
