package org.splitpen.coordinator.cosigners;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.peers.PeerView;
import org.splitpen.store.identity.HsmKey;
import org.splitpen.store.peers.Peer;

/**
 * One cosigner's replicas, and which of them answer. When one fails and its work can go elsewhere,
 * its connection is closed, so that whatever waits for it fails at once.
 */
final class Replicas implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Replicas.class);

  /** Leaves a signature the time to open a link to another replica. */
  private static final Duration PATIENCE = Duration.ofMillis(1500);

  private final class Replica {
    final String url;
    Cosigner routes;
    @Nullable String trouble;

    /** By the readiness probe alone: a call can also fail for want of time, or over one key. */
    boolean down;

    boolean asked;
    boolean cut;

    Replica(String url) {
      this.url = url;
      this.routes = connect(url);
    }
  }

  private final Peer peer;
  private final HsmKey identityKey;
  private final List<Replica> all;
  private int turn;
  private boolean hasStandIn;
  private boolean standInIsLive;
  private boolean closed;

  Replicas(Peer peer, HsmKey identityKey) {
    this.peer = peer;
    this.identityKey = identityKey;
    this.all = peer.urls().stream().map(Replica::new).toList();
  }

  boolean isFor(Peer current) {
    return peer.urls().equals(current.urls())
        && Objects.equals(peer.certificate(), current.certificate())
        && peer.name().equals(current.name());
  }

  /** Keys are spread over the replicas. If none answers, each is tried in turn. */
  synchronized Cosigner pick(String key) {
    for (int i = 0; i < all.size(); i++) {
      Replica replica = all.get(Math.floorMod((long) key.hashCode() + i, all.size()));
      if (replica.trouble == null) {
        return replica.routes;
      }
    }
    turn = (turn + 1) % all.size();
    return all.get(turn).routes;
  }

  synchronized boolean hasSpare() {
    return all.size() > 1 && all.stream().anyMatch(it -> it.trouble == null);
  }

  /** Only for a cosigner that others can stand in for. It is watched from then on. */
  synchronized boolean isLive() {
    hasStandIn = true;
    return !isDown();
  }

  synchronized boolean isDown() {
    return all.stream().allMatch(it -> it.down);
  }

  /** Probes now, and waits for the answers as long as {@code call} may. */
  void probe(Call call) {
    List<Thread> asking;
    synchronized (this) {
      asking = all.stream().filter(it -> !it.down).map(this::startAsking).toList();
    }
    try {
      for (Thread thread : asking) {
        thread.join(Duration.ofNanos(call.nanosLeft()));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized List<PeerView.Replica> views() {
    return all.stream().map(it -> new PeerView.Replica(it.url, it.trouble)).toList();
  }

  /** Asks each replica whether it is ready, unless it has yet to answer the last time. */
  synchronized void watch(boolean anotherIsLive) {
    standInIsLive = hasStandIn && anotherIsLive;
    if (all.size() > 1 || hasStandIn) {
      all.stream().filter(it -> !it.asked).forEach(this::startAsking);
    }
  }

  private Thread startAsking(Replica replica) {
    replica.asked = true;
    Cosigner routes = replica.routes;
    return Thread.startVirtualThread(() -> ask(replica, routes));
  }

  private void ask(Replica replica, Cosigner routes) {
    try {
      routes.requireReady(Call.within(PATIENCE));
      answered(replica);
    } catch (Problem problem) {
      // A refusal is the whole party's, and the next call should hear it.
      if (problem.type().isOfOneReplica()) {
        failed(routes, problem, true);
      } else {
        answered(replica);
      }
    } finally {
      synchronized (this) {
        replica.asked = false;
      }
    }
  }

  private synchronized void answered(Replica replica) {
    if (replica.trouble != null) {
      log.info("{} answers at {} again", peer.describe(), replica.url);
    }
    replica.trouble = null;
    replica.down = false;
    replica.cut = false;
    cutTroubled();
  }

  private synchronized void failed(Cosigner routes, Problem problem, boolean probed) {
    Replica replica = all.stream().filter(it -> it.routes.equals(routes)).findAny().orElse(null);
    if (replica == null || (all.size() == 1 && !probed)) {
      return;
    }
    replica.down |= probed;
    if (replica.trouble == null) {
      replica.trouble = problem.detail();
      log.warn("passing over {} at {}: {}", peer.describe(), replica.url, problem.detail());
    }
    cutTroubled();
  }

  // With nowhere else to go, a slow one is the best there is.
  private void cutTroubled() {
    for (Replica replica : all) {
      if (replica.trouble != null
          && !replica.cut
          && (hasSpare() || (standInIsLive && isDown()))
          && !closed) {
        replica.cut = true;
        replica.routes.close();
        replica.routes = connect(replica.url);
      }
    }
  }

  private Cosigner connect(String url) {
    return new Cosigner(
        peer, url, identityKey, (routes, problem) -> failed(routes, problem, false));
  }

  @Override
  public synchronized void close() {
    closed = true;
    all.forEach(it -> it.routes.close());
  }
}
