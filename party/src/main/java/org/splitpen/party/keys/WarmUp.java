package org.splitpen.party.keys;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.multiplier.NativeKernel;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has the protocol compiled while nobody waits. A real link ends it, and does the same good. */
@Component
final class WarmUp implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
  private static final AtomicBoolean DONE_IN_THIS_JVM = new AtomicBoolean();

  private final Thread thread = Thread.ofPlatform().daemon().name("warm-up").unstarted(WarmUp::run);

  private static void run() {
    log.info("presigning uses the {} kernel", NativeKernel.isUsable() ? "native" : "Java");
    LocalLink.warmUp(Curve.P256);
  }

  @EventListener(ApplicationReadyEvent.class)
  void start() {
    if (!DONE_IN_THIS_JVM.getAndSet(true)) {
      thread.start();
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
