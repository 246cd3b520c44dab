package org.splitpen.cosigner.coordinators;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.api.Json;
import org.splitpen.api.Role;
import org.splitpen.api.Version;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.peers.Changes;
import org.splitpen.cosigner.cards.Batches;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.peers.AdminResets;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.OtherHolder;
import org.splitpen.party.peers.PeerRoutes;
import org.splitpen.party.peers.Reachability;
import org.splitpen.party.replicas.ReplicaRoutes;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.splitpen.store.keys.Key;
import org.splitpen.store.peers.Peer;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers a coordinator's regular question, which is also how we know that it is there. */
@RestController
final class ChangeRoutes implements Reachability, OtherHolder {
  private static final Duration SILENCE = Duration.ofSeconds(15);

  private final Map<String, Instant> lastCalls = new ConcurrentHashMap<>();
  private final Store store;

  ChangeRoutes(Store store) {
    this.store = store;
  }

  /** A coordinator sends its regular question to one replica, and this to all. */
  @EventListener
  void note(ReplicaRoutes.Asked event) {
    lastCalls.put(event.coordinator(), Instant.now());
  }

  @PostMapping("/v1/changes")
  @Route(action = "peer.changes", roles = Role.COORDINATOR)
  Changes exchange(Act act, @RequestBody Changes theirs) {
    Client coordinator = act.caller();
    lastCalls.put(coordinator.id(), Instant.now());
    AdminResets.hear(
        store,
        store.read(tables -> PeerRoutes.pinned(tables, coordinator.id())),
        theirs.adminResets());
    // Pending runs are read first, so that a run which commits meanwhile is in at least one list.
    List<String> pending =
        store.read(tables -> tables.runs().pendingWith(coordinator.id())).stream()
            .map(Base64.getEncoder()::encodeToString)
            .toList();
    String only = theirs.only();
    List<Changes.HeldKey> keys =
        store.read(tables -> tables.keys().sharedWith(coordinator.id(), only));
    List<String> deleted =
        store.read(tables -> tables.deletions().goneOf(coordinator.id())).stream()
            .filter(it -> only == null || only.equals(it))
            .toList();
    String hash = Fingerprint.of(Json.MAPPER.writeValueAsBytes(List.of(keys, deleted)));
    boolean known = hash.equals(theirs.keysHash());
    return new Changes(
        Version.CURRENT,
        store.read(Tables::adminResets),
        pending,
        store.read(tables -> tables.committees().all()).stream()
            .map(it -> new Changes.AddedCommittee(it.id(), it.own()))
            .toList(),
        hash,
        known ? null : keys,
        known ? null : deleted,
        null,
        only == null ? store.read(tables -> Batches.newsFor(tables, coordinator.id())) : null);
  }

  @Override
  public Optional<String> trouble(Peer peer) {
    if (peer.isFellow()) {
      return Optional.of("cosigners do not call each other");
    }
    Instant last = lastCalls.get(peer.fingerprint());
    if (last == null) {
      return Optional.of("it has not called since this cosigner started");
    }
    return last.plus(SILENCE).isAfter(Instant.now())
        ? Optional.empty()
        : Optional.of("it last called at " + last.truncatedTo(ChronoUnit.SECONDS));
  }

  @Override
  public String of(Key key) {
    return key.holders().getFirst();
  }

  @Override
  public KeyHealth requireReady(Key key, Call call) {
    store.read(tables -> Faults.welcome(tables, of(key)));
    return new KeyHealth(false, null);
  }
}
