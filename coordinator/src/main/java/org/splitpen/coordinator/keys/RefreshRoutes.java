package org.splitpen.coordinator.keys;

import java.util.List;
import org.splitpen.api.Role;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Refresh;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.KeyViews;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.curve.Point;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** {@code key refresh}. */
@RestController
final class RefreshRoutes {
  private final Store store;
  private final Generator generator;
  private final Reconciler reconciler;

  RefreshRoutes(Store store, Generator generator, Reconciler reconciler) {
    this.store = store;
    this.generator = generator;
    this.reconciler = reconciler;
  }

  @PostMapping("/v1/keys/{key}/refresh")
  @Route(action = "key.refresh", roles = Role.ADMIN)
  KeyView refresh(Act act, @PathVariable String key, @RequestBody Refresh order) {
    List<String> holders =
        store.read(tables -> KeyAccess.visible(tables, act.stillEnrolled(tables), key)).holders();
    // This also settles an attempt that a crash cut short.
    List<Heard> heard = holders.stream().skip(1).map(it -> reconciler.hear(it, key)).toList();
    Key current = store.read(tables -> KeyAccess.existing(tables, key));
    List<Point> committees =
        store.read(tables ->
            CommitteeChoice.of(
                tables,
                Offerings.curve(current.curve()),
                heard,
                order.committee(),
                current.sharing().recoveryKeys()));
    Key refreshed =
        generator.refresh(current, committees, order, act.event(), act.call(Generator.DEADLINE));
    return store.read(tables -> new KeyViews(store, tables).of(refreshed));
  }
}
