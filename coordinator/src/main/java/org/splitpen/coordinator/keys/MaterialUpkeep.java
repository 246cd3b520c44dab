package org.splitpen.coordinator.keys;

import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.protocols.SealedMaterial;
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
  private final Chores chores;

  MaterialUpkeep(Store store, Reconciler reconciler, MaterialMaker maker, Chores chores) {
    this.store = store;
    this.reconciler = reconciler;
    this.maker = maker;
    this.chores = chores;
  }

  void tend(Key key) {
    if (store.read(tables -> StoredState.mustMove(tables, key))) {
      markRefreshDue(key);
    } else if (SealedMaterial.isNeeded(key)) {
      key.cosigners().stream()
          .filter(cosigner -> isLacking(key, cosigner))
          .forEach(cosigner ->
              chores.attempt(
                  key,
                  cosigner,
                  (fellows, occasion) ->
                      store.exclusively(
                          key.id(), () -> makeAgain(key, cosigner, occasion, fellows.call()))));
    }
  }

  private boolean isLacking(Key key, String cosigner) {
    return reconciler
        .heard(cosigner)
        .filter(it -> it.runOf(key.id()).equals(Optional.of(key.run())))
        .filter(it ->
            !it.hasMaterialOf(key.id()) || !new SealedMaterial(store, key.run(), cosigner).exists())
        .isPresent();
  }

  private void makeAgain(Key key, String cosigner, String occasion, Call call) {
    // First, or a try that breaks off could leave each side with material that the other lacks.
    new SealedMaterial(store, key.run(), cosigner).drop();
    if (!maker.makeAgain(key, cosigner, occasion, call)) {
      markRefreshDue(key);
    } else if (!reconciler.hear(cosigner, key.id()).hasMaterialOf(key.id())) {
      throw new Problem(ProblemType.OUT_OF_STEP, "the cosigner has not kept its material", "wait");
    }
  }

  private void markRefreshDue(Key key) {
    if (!key.sharing().refreshDue()) {
      store.change(tables -> tables.keys().markRefreshDue(key.run()));
    }
  }
}
