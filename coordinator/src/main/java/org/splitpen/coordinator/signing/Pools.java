package org.splitpen.coordinator.signing;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.coordinator.cosigners.Serving;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.links.ClockWatch;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.links.LinkTable;
import org.splitpen.party.monitoring.Meters;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** A pool for each key in use. */
@Component
public final class Pools implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Pools.class);

  /** So many of the largest batches can be under way at once. */
  private static final int BATCHES_AT_ONCE = 2;

  /**
   * Past this, a new key's link could push out one in use, and would slow a script that makes many.
   */
  private static final int MOST_LINKS_TO_PRIME = 128;

  private final ExecutorService background =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("presign-", 1).factory());
  private final LinkTable<Pool> table;
  private final Store store;
  private final Shares shares;
  private final Cosigners cosigners;
  private final Serving serving;
  private final Faults faults;

  Pools(
      Store store,
      Shares shares,
      Cosigners cosigners,
      Serving serving,
      Faults faults,
      HsmWatch hsm,
      Meters meters) {
    this.table =
        new LinkTable<Pool>(store, hsm, new ClockWatch(System::currentTimeMillis)).shownIn(meters);
    this.store = store;
    this.shares = shares;
    this.cosigners = cosigners;
    this.serving = serving;
    this.faults = faults;
  }

  Pool of(Key key, String cosigner) {
    return table.findOrMake(
        key.id() + "/" + key.run() + "/" + key.holders() + cosigner, () -> newPool(key, cosigner));
  }

  /** Whether another replica of the cosigner could do what one has just failed at. */
  boolean hasSpare(String cosigner) {
    return cosigners.hasSpare(cosigner);
  }

  /** Has a pool ready for a new key's first signature. The key stands whether or not that works. */
  public void prime(Key key, Call call) {
    if (table.size() >= MOST_LINKS_TO_PRIME || Protocols.named(key.protocol()).isEmpty()) {
      return;
    }
    try {
      of(key, serving.of(key)).awaitStock(call);
    } catch (Problem e) {
      log.warn("the key {} has no presignatures yet: {}", key.name(), e.detail());
    }
  }

  private Pool newPool(Key key, String cosigner) {
    Protocol protocol = Offerings.protocol(key);
    Curve curve = Offerings.curve(key.curve());
    long room = LinkTable.halfOfPoolMemory(store) / BATCHES_AT_ONCE;
    return new Pool(
        key.run(),
        cosigner,
        call -> open(key, cosigner, call),
        new BatchSize(protocol.batchSizes(), count -> protocol.batchBytes(curve, count) <= room),
        background);
  }

  private Link open(Key key, String cosigner, Call call) {
    var material = new SealedMaterial(store, key.run(), cosigner);
    try {
      return new Link(key, cosigner, shares.linkContext(key, cosigner), cosigners, faults, call);
    } catch (Problem problem) {
      if (problem.type() == ProblemType.MATERIAL_PENDING && problem.party().isPresent()) {
        // Ours is no use without the cosigner's, and upkeep makes what is missing.
        material.drop();
      }
      throw problem;
    }
  }

  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    table.sweep();
  }

  @Override
  public void close() {
    table.close();
    background.shutdownNow();
  }
}
