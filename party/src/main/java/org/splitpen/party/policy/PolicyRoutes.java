package org.splitpen.party.policy;

import org.splitpen.api.Role;
import org.splitpen.api.policy.NewPolicy;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.store.Store;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** {@code policy show} and {@code policy set}. */
@RestController
@RequestMapping("/v1/keys/{key}/policy")
final class PolicyRoutes {
  private final Store store;
  private final Policies policies;

  PolicyRoutes(Store store, Policies policies) {
    this.store = store;
    this.policies = policies;
  }

  @GetMapping
  @Route(
      action = "policy.show",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR})
  PolicyView show(Act act, @PathVariable String key) {
    return store.read(tables -> policies.view(tables, KeyAccess.visible(tables, act, key).id()));
  }

  @PutMapping
  @Route(action = "policy.set", roles = Role.ADMIN)
  PolicyView set(Act act, @PathVariable String key, @RequestBody NewPolicy order) {
    store.read(tables -> KeyAccess.visible(tables, act, key));
    Roster roster = store.read(tables -> Roster.of(tables, store.config().role()));
    PolicyView rules = PolicyFile.read(order.text(), roster);
    act.change(tables -> policies.set(tables, KeyAccess.existing(tables, key), rules, act.event()));
    return rules;
  }
}
