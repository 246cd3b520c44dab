package org.splitpen.coordinator.cosigners;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.status.Status;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.Reachability;
import org.splitpen.store.Store;
import org.splitpen.store.peers.Peer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The connections to cosigners, kept open. */
@Component
public final class Cosigners implements Reachability, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final Map<String, Replicas> open = new ConcurrentHashMap<>();
  private final Store store;

  Cosigners(Store store) {
    this.store = store;
  }

  /** The cosigner with this fingerprint, if protocols may run with it now. */
  public Cosigner welcome(String fingerprint) {
    return welcome(fingerprint, "");
  }

  /** The same replica for the same key while it answers, since a run's rounds are in its memory. */
  public Cosigner welcome(String fingerprint, String key) {
    store.requireConfirmed();
    return connectionsTo(store.read(tables -> Faults.welcome(tables, fingerprint))).pick(key);
  }

  public Cosigner of(Peer peer) {
    store.requireConfirmed();
    return connectionsTo(peer).pick("");
  }

  /** Whether a call that has just failed could go to another replica. */
  public boolean hasSpare(String fingerprint) {
    Replicas known = open.get(fingerprint);
    return known != null && known.hasSpare();
  }

  /** Whether this cosigner, which others can stand in for, is welcome and answers. */
  boolean isLive(String fingerprint) {
    try {
      return connectionsTo(store.read(tables -> Faults.welcome(tables, fingerprint))).isLive();
    } catch (Problem _) {
      return false;
    }
  }

  /** Finds out now whether {@link #isLive} still holds. */
  void probe(String fingerprint, Call call) {
    Optional.ofNullable(open.get(fingerprint)).ifPresent(it -> it.probe(call));
  }

  @Scheduled(fixedDelay = 300, timeUnit = TimeUnit.MILLISECONDS)
  void watch() {
    try {
      store.requireConfirmed();
      List<Replicas> all =
          store.read(tables -> tables.peers().pinned()).stream().map(this::connectionsTo).toList();
      long live = all.stream().filter(it -> !it.isDown()).count();
      all.forEach(it -> it.watch(live > (it.isDown() ? 0 : 1)));
    } catch (Problem _) {
      // Suspended, or without its database, this process signs nothing anywhere.
    }
  }

  @Override
  public List<PeerView.Replica> replicasOf(Peer peer) {
    return connectionsTo(peer).views();
  }

  private Replicas connectionsTo(Peer peer) {
    return open.compute(
        peer.fingerprint(),
        (_, known) -> {
          if (known != null) {
            if (known.isFor(peer)) {
              return known;
            }
            known.close();
          }
          return new Replicas(peer, store.identityKey());
        });
  }

  @Override
  public Optional<String> trouble(Peer peer) {
    try {
      Status status = of(peer).status(Call.within(PATIENCE));
      if (status.peers().stream().anyMatch(PeerView::refused)) {
        return Optional.of(
            "it refuses this coordinator, until its administrator runs splitpen peer clear");
      }
      return status.hsm().available() ? Optional.empty() : Optional.of("its HSM is unavailable");
    } catch (Problem problem) {
      return Optional.of(problem.detail());
    }
  }

  @Override
  public void close() {
    open.values().forEach(Replicas::close);
  }
}
