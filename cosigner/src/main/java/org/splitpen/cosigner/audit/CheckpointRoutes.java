package org.splitpen.cosigner.audit;

import org.splitpen.api.Role;
import org.splitpen.api.audit.Exchange;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.audit.Witness;
import org.splitpen.party.peers.PeerRoutes;
import org.splitpen.store.Store;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers a coordinator's checkpoints with our own. */
@RestController
final class CheckpointRoutes {
  private final Store store;
  private final Witness witness;

  CheckpointRoutes(Store store, Witness witness) {
    this.store = store;
    this.witness = witness;
  }

  @PostMapping(Exchange.PATH)
  @Route(action = "peer.checkpoints", roles = Role.COORDINATOR)
  Exchange exchange(Act act, @RequestBody Exchange theirs) {
    return witness.answer(
        store.read(tables -> PeerRoutes.pinned(tables, act.caller().id())), theirs);
  }
}
