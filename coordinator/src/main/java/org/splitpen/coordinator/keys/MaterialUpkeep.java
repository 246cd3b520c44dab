package org.splitpen.coordinator.keys;

import java.util.Optional;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** What a key's protocol needs unasked: material that a restore has lost, or a move. */
@Component
final class MaterialUpkeep {
  private final Store store;
  private final Reconciler reconciler;
  private final MaterialMaker maker;

  MaterialUpkeep(Store store, Reconciler reconciler, MaterialMaker maker) {
    this.store = store;
    this.reconciler = reconciler;
    this.maker = maker;
  }

  Optional<Upkeep.Chore> chore(Key key) {
    if (store.read(tables -> StoredState.mustMove(tables, key))) {
      return key.sharing().refreshDue()
          ? Optional.empty()
          : Optional.of((_, _) -> markRefreshDue(key));
    }
    return maker.lacking(key).stream()
        .filter(cosigner ->
            reconciler
                .heard(cosigner)
                .flatMap(it -> it.runOf(key.id()))
                .equals(Optional.of(key.run())))
        .findFirst()
        .map(cosigner ->
            (fellows, occasion) ->
                store.exclusively(
                    key.id(),
                    () -> {
                      if (!maker.makeAgain(key, cosigner, occasion, fellows.call())) {
                        markRefreshDue(key);
                      }
                    }));
  }

  private void markRefreshDue(Key key) {
    if (!key.sharing().refreshDue()) {
      store.change(tables -> tables.keys().markRefreshDue(key.run()));
    }
  }
}
