package org.splitpen.party.keys;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.access.Route;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.peers.OtherHolder;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Policies;
import org.splitpen.party.policy.Policy;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Keys' public data, and stopping or deleting a key at this party. */
@RestController
@RequestMapping("/v1/keys")
final class KeyRoutes {
  private final Store store;
  private final HsmWatch hsm;
  private final Policies policies;
  private final OtherHolder otherHolder;

  KeyRoutes(Store store, HsmWatch hsm, OtherHolder otherHolder, Policies policies) {
    this.policies = policies;
    this.hsm = hsm;
    this.otherHolder = otherHolder;
    this.store = store;
  }

  @GetMapping
  @Route(
      action = "key.list",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR})
  List<KeyView> list(
      Act act,
      @RequestParam(required = false) @Nullable String name,
      @RequestParam(defaultValue = "true") boolean chains) {
    return store.read(tables -> {
      Stream<Key> keys =
          name == null
              ? KeyAccess.visibleTo(tables, act.caller()).stream()
              : tables.keys().named(name).stream()
                  .filter(key -> KeyAccess.maySee(tables, act.caller(), key));
      return keys.map(new KeyViews(store, tables)::of)
          .map(it -> chains ? it : it.withoutChain())
          .toList();
    });
  }

  @GetMapping("/{key}")
  @Route(
      action = "key.show",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR})
  KeyView show(Act act, @PathVariable String key) {
    return store.read(
        tables -> new KeyViews(store, tables).of(KeyAccess.visible(tables, act, key)));
  }

  @PostMapping("/{key}/enable")
  @Route(action = "key.enable", roles = Role.ADMIN)
  KeyView enable(Act act, @PathVariable String key) {
    return change(
        act,
        key,
        tables -> {
          if (KeyAccess.existing(tables, key).deleteAt() != null) {
            act.note(event -> event.detail("its deletion is called off"));
          }
          tables.keys().enable(key);
        });
  }

  @PostMapping("/{key}/disable")
  @Route(action = "key.disable", roles = Role.ADMIN)
  KeyView disable(Act act, @PathVariable String key) {
    return change(act, key, tables -> tables.keys().disable(key));
  }

  @PostMapping("/{key}/delete")
  @Route(action = "key.delete", roles = Role.ADMIN)
  KeyView delete(Act act, @PathVariable String key) {
    Pins.requireUnlocked(act.caller());
    Instant time = Instant.now().plus(Limits.DELETION_WAIT).truncatedTo(ChronoUnit.SECONDS);
    return change(act, key, tables -> tables.deletions().schedule(key, time));
  }

  @GetMapping("/{key}/health")
  @Route(
      action = "key.health",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR, Role.COORDINATOR})
  KeyHealth health(Act act, @PathVariable String key) {
    Key held = store.read(tables -> KeyAccess.visible(tables, act, key));
    KeyAccess.requireEnabled(held);
    if (store.read(tables -> StoredState.isFrozen(store, tables, held))) {
      throw StoredState.frozen("the key " + held.name());
    }
    Policy policy =
        store.read(tables -> {
          var judgement = Judgement.of(policies, tables, held);
          judgement.requireUnexpired();
          judgement.requireHours();
          return judgement.policy();
        });
    hsm.require();
    if (!store.shares().canUnseal(held.run())) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "the HSM no longer has the key that sealed the share of " + held.name(),
          "after a restored database, wait a minute for it to catch up; otherwise restore this party");
    }
    if (store.read(tables -> SealedMaterial.isMissing(tables, held))) {
      throw SealedMaterial.lacking("the material of %s is missing".formatted(held.name()));
    }
    CardView card =
        store.read(tables -> tables.cardBatches().find(key)).map(it -> it.view(held)).orElse(null);
    if (card != null) {
      if (card.left() == 0) {
        throw KeyView.cardIsSpent(held.name());
      }
      return new KeyHealth(policy.needsApproval(), null);
    }
    KeyHealth other = otherHolder.requireReady(held, act.call(Limits.SIGNATURE_DEADLINE));
    return new KeyHealth(policy.needsApproval() || other.needsApproval(), other.cosigner());
  }

  private KeyView change(Act act, String id, Consumer<Tables> change) {
    act.change(tables -> {
      KeyAccess.visible(tables, act, id);
      change.accept(tables);
      tables.audit().append(act.event());
    });
    return show(act, id);
  }
}
