package org.splitpen.coordinator.audit;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.Exchange;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.audit.Witness;
import org.splitpen.store.Store;
import org.splitpen.store.peers.Peer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Exchanges checkpoints with each cosigner. */
@Component
public final class Exchanger {
  private static final Logger log = LoggerFactory.getLogger(Exchanger.class);
  private static final Duration DEADLINE = Duration.ofSeconds(4);

  private final Store store;
  private final Cosigners cosigners;
  private final Witness witness;

  Exchanger(Store store, Cosigners cosigners, Witness witness) {
    this.store = store;
    this.cosigners = cosigners;
    this.witness = witness;
  }

  @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
  public synchronized void exchangeWithAll() {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      store
          .read(tables -> tables.peers().pinned())
          .forEach(peer -> threads.execute(() -> exchange(peer)));
    } catch (Problem e) {
      log.debug("cannot exchange checkpoints: {}", e.detail());
    }
  }

  private void exchange(Peer peer) {
    Call call = Call.within(DEADLINE);
    try {
      Exchange ours = witness.answer(peer, send(peer, witness.opening(peer), call));
      if (!ours.checkpoints().isEmpty()) {
        witness.answer(peer, send(peer, ours, call));
      }
    } catch (Problem e) {
      // The reconciler, which calls as often, says when a cosigner does not answer.
      log.debug("cannot exchange checkpoints with {}: {}", peer.describe(), e.detail());
    }
  }

  private Exchange send(Peer peer, Exchange ours, Call call) {
    return cosigners.of(peer).json("POST", Exchange.PATH, ours, Exchange.class, call);
  }
}
