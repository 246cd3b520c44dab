package org.splitpen.party.keys;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.splitpen.api.PartyRole;
import org.splitpen.api.keys.KeyView;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;

/** Keys as clients are shown them. One instance serves one read, and looks each holder up once. */
public final class KeyViews {
  private final Tables tables;
  private final boolean withCertificates;
  private final Map<String, String> names = new HashMap<>();

  public KeyViews(Store store, Tables tables) {
    this.tables = tables;
    this.withCertificates = store.config().role() == PartyRole.COORDINATOR;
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
        withCertificates
            ? tables.chains().of(key.id()).orElseGet(() -> Placeholder.of(key))
            : null);
  }
}
