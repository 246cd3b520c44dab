package org.splitpen.party.status;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.Version;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.status.Status;
import org.splitpen.party.committees.CommitteeViews;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.kits.KitFolder;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.peers.Reachability;
import org.splitpen.store.Store;
import org.splitpen.store.clients.Client;
import org.splitpen.store.keys.Key;
import org.splitpen.store.peers.Peer;
import org.springframework.stereotype.Component;

/** How this party is doing, as far as a caller's role may know. */
@Component
public final class Statuses {
  private final Store store;
  private final HsmWatch hsm;
  private final Reachability reachability;
  private final KitFolder kitFolder;

  Statuses(Store store, HsmWatch hsm, Reachability reachability, KitFolder kitFolder) {
    this.kitFolder = kitFolder;
    this.store = store;
    this.hsm = hsm;
    this.reachability = reachability;
  }

  public Status of(Client caller) {
    boolean overseer = caller.role() == Role.ADMIN || caller.role() == Role.AUDITOR;
    List<Peer> peers =
        store.read(tables -> tables.peers().connected()).stream()
            .filter(
                peer -> caller.role() != Role.COORDINATOR || peer.fingerprint().equals(caller.id()))
            .toList();
    List<Key> keys = store.read(tables -> KeyAccess.visibleTo(tables, caller));
    List<Key> kept = keys.stream().filter(key -> key.deleteAt() == null).toList();
    List<Key> overseen = overseer ? kept : List.of();
    Instant now = Instant.now();
    Map<String, Instant> ends = store.read(tables -> tables.chains().ends());
    Optional<Problem> trouble = hsm.trouble();
    return new Status(
        store.identity().name(),
        store.config().role(),
        store.identity().fingerprint(),
        Version.CURRENT,
        store.config().address().toString(),
        caller.name(),
        caller.role(),
        new Status.Hsm(
            store.hsm().tokenLabel(),
            store.hsm().isSoftware(),
            trouble.isEmpty(),
            trouble.map(it -> overseer ? it.detail() : "the HSM is unavailable").orElse(null)),
        keys.size(),
        (int) kept.stream().filter(key -> !key.isBackedUp()).count(),
        risks(overseen),
        overseen.stream().filter(key -> key.sharing().refreshDue()).map(Key::name).toList(),
        overseer ? store.read(CommitteeViews::all) : List.of(),
        reachability.views(peers),
        overseer ? store.read(tables -> tables.alarms().newest()) : List.of(),
        now,
        dated(kept, key -> ends.get(key.id()))
            .filter(it -> CertificateView.endsSoon(it.time(), now))
            .toList(),
        dated(keys, Key::deleteAt).toList(),
        store.read(tables -> tables.suspension().since()).orElse(null));
  }

  public List<Status.Risk> risks(List<Key> keys) {
    return store.read(tables -> Risks.of(tables, keys, kitFolder.trouble()));
  }

  /** Whether only the other party can tell that its share of some key is recoverable. */
  public boolean leaveSomeToPeer(List<Key> keys) {
    return store.read(tables -> Risks.leaveSomeToPeer(tables, keys));
  }

  private static Stream<Status.Dated> dated(List<Key> keys, Function<Key, @Nullable Instant> when) {
    return keys.stream()
        .flatMap(key ->
            Optional.ofNullable(when.apply(key))
                .map(time -> new Status.Dated(key.name(), time))
                .stream())
        .sorted(Comparator.comparing(Status.Dated::time));
  }
}
