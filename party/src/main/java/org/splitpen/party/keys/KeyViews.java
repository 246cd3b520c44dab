package org.splitpen.party.keys;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Standing;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;

/** Keys as clients are shown them. One instance serves one read, and looks each holder up once. */
public final class KeyViews {
  private final Tables tables;
  private final boolean atCoordinator;
  private final Map<String, String> names = new HashMap<>();

  public KeyViews(Store store, Tables tables) {
    this.tables = tables;
    this.atCoordinator = store.config().role() == PartyRole.COORDINATOR;
    names.put(store.identity().fingerprint(), store.identity().name());
  }

  public KeyView of(Key key) {
    var holders = new ArrayList<KeyView.HolderView>();
    for (String holder : key.holders()) {
      String name =
          names.computeIfAbsent(holder, _ -> tables.peers().find(holder).orElseThrow().name());
      holders.add(new KeyView.HolderView(holders.size() + 1, name, holder));
    }
    return new KeyView(
        key.id(),
        key.name(),
        key.curve(),
        key.protocol(),
        key.run().epoch(),
        key.enabled(),
        key.isBackedUp(),
        key.imported(),
        key.publicKey(),
        key.ckaId(),
        key.created(),
        holders,
        key.deleteAt(),
        atCoordinator ? tables.chains().of(key.id()).orElseGet(() -> Placeholder.of(key)) : null,
        standing(key),
        tables.cardBatches().find(key.id()).map(it -> it.view(key)).orElse(null));
  }

  private KeyView.@Nullable ProtocolView standing(Key key) {
    Optional<Standing> standing =
        atCoordinator ? StoredState.standing(tables, key) : Optional.empty();
    return Protocols.named(key.protocol())
        .filter(it -> it.isExperimental() || it.stateRules().isPresent())
        .map(it ->
            new KeyView.ProtocolView(
                it.isExperimental(),
                standing.filter(Standing::frozen).isPresent(),
                it.successor().orElse(null),
                standing.map(Standing::text).orElse(null)))
        .orElse(null);
  }
}
