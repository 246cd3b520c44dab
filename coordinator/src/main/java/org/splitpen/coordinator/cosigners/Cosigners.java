package org.splitpen.coordinator.cosigners;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.peers.PeerView;
import org.splitpen.api.status.Status;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.Reachability;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.peers.Peer;
import org.springframework.stereotype.Component;

/** The connections to cosigners, kept open. */
@Component
public final class Cosigners implements Reachability, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final Map<String, Cosigner> open = new ConcurrentHashMap<>();
  private final Store store;

  Cosigners(Store store) {
    this.store = store;
  }

  /** The cosigner with this fingerprint, if protocols may run with it now. */
  public Cosigner welcome(String fingerprint) {
    return of(store.read(tables -> Faults.welcome(tables, fingerprint)));
  }

  public Cosigner of(Peer peer) {
    return open.compute(
        peer.fingerprint(),
        (_, known) -> {
          if (known != null) {
            if (known.isFor(peer)) {
              return known;
            }
            known.close();
          }
          return new Cosigner(peer, store.identityKey());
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
  public KeyHealth requireReady(Key key, Call call) {
    return welcome(key.holders().get(1)).health(key.id(), call);
  }

  @Override
  public void close() {
    open.values().forEach(Cosigner::close);
  }
}
