package org.splitpen.coordinator.keys;

import java.security.SecureRandom;
import org.splitpen.api.Role;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.coordinator.signing.Pools;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyViews;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code key create}. */
@RestController
final class CreationRoutes {

  private final Store store;
  private final SecureRandom random;
  private final Generator generator;
  private final Proposals proposals;
  private final Pools pools;

  CreationRoutes(
      Store store, SecureRandom random, Generator generator, Proposals proposals, Pools pools) {
    this.store = store;
    this.random = random;
    this.generator = generator;
    this.proposals = proposals;
    this.pools = pools;
  }

  @PostMapping("/v1/keys")
  @ResponseStatus(HttpStatus.CREATED)
  @Route(action = "key.create", roles = Role.ADMIN)
  KeyView create(Act act, @RequestBody NewKey order) {
    Call call = act.call(Generator.DEADLINE);
    Proposal proposal = proposals.of(act, order, KeyId.random(random), false);
    Key key = generator.generate(proposal, act.event(), call);
    pools.prime(key, call);
    return store.read(tables -> new KeyViews(store, tables).of(key));
  }
}
