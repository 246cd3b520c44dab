package org.splitpen.party.protocols;

import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.KeyViews;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The one route for every protocol's named actions, such as {@code key unfreeze}. */
@RestController
final class ActionRoutes {
  private final Store store;

  ActionRoutes(Store store) {
    this.store = store;
  }

  @PostMapping("/v1/keys/{key}/actions/{action}")
  @Route(action = "key.act", roles = Role.ADMIN)
  KeyView act(Act act, @PathVariable String key, @PathVariable String action) {
    return act.write(tables -> {
      Key held = KeyAccess.visible(tables, act, key);
      StateRules.Outcome outcome =
          Offerings.type(held.protocol())
              .stateRules()
              .map(rules -> rules.act(action, tables.protocolStates().state(key)))
              .orElse(
                  new StateRules.Refused(
                      "is of %s, which has no such action".formatted(held.protocol()),
                      "see splitpen key show"));
      switch (outcome) {
        case StateRules.Refused(String reason, String next) ->
            throw new Problem(
                ProblemType.ACTION_REFUSED, "the key %s %s".formatted(held.name(), reason), next);
        case StateRules.Done(byte[] state, String detail) -> {
          tables.protocolStates().setState(key, state);
          tables.audit().append(act.event().action("key." + action).detail(detail));
        }
      }
      return new KeyViews(store, tables).of(held);
    });
  }
}
