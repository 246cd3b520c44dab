package org.splitpen.party.peers;

import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import org.splitpen.api.peers.PeerView;
import org.splitpen.store.peers.Peer;

/** Whether a peer is there. A coordinator asks it; a cosigner can only remember its last call. */
public interface Reachability {
  /** Why the peer cannot be worked with, if it cannot. */
  Optional<String> trouble(Peer peer);

  /** How each of the peer's replicas was a moment ago. Only a coordinator knows of any. */
  default List<PeerView.Replica> replicasOf(Peer peer) {
    return List.of();
  }

  default PeerView view(Peer peer) {
    Optional<String> trouble = trouble(peer);
    return new PeerView(
        peer.name(),
        peer.role(),
        peer.fingerprint(),
        peer.url(),
        peer.urls().size() > 1 ? replicasOf(peer) : null,
        trouble.isEmpty(),
        trouble.orElse(null),
        peer.faults(),
        peer.isRefused());
  }

  /** Asks all at once, so that the slowest sets the time. */
  default List<PeerView> views(List<Peer> peers) {
    return peers.stream()
        .gather(Gatherers.mapConcurrent(Math.max(1, peers.size()), this::view))
        .toList();
  }
}
