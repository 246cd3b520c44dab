package org.splitpen.party.enrolment;

import java.security.PublicKey;
import java.time.Instant;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.enrolment.Rejoining;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** {@code rejoin}. It enrols nobody: a certificate admits only a key that has a row already. */
@RestController
final class RejoinRoutes {
  private final Store store;

  RejoinRoutes(Store store) {
    this.store = store;
  }

  @PostMapping(Rejoining.PATH)
  @Route(
      action = "client.rejoin",
      roles = {})
  Enrolled rejoin(Act act, @RequestBody Rejoining request) {
    // The proof comes first, so that only a key's owner learns whether it is known here.
    PublicKey key =
        request.provenTo(store.identity().fingerprint()).orElseThrow(RejoinRoutes::unknown);
    Client client = store.read(tables -> enrolled(tables, key));
    if (client.role() != Role.ADMIN) {
      store.requireConfirmed();
    }
    Enrolled welcome = store.welcome(client.name(), client.role(), client.pinHash() != null, key);
    store.change(tables -> {
      enrolled(tables, key);
      tables
          .audit()
          .append(
              act.event()
                  .actor(client.name())
                  .detail(
                      "%s as %s, with the key %s"
                          .formatted(client.name(), client.role(), client.id())));
    });
    return welcome;
  }

  // A coordinator gets its certificate by pairing alone.
  private static Client enrolled(Tables tables, PublicKey key) {
    return tables
        .clients()
        .find(Fingerprint.of(key))
        .filter(it -> it.isEnrolled(Instant.now()) && it.role() != Role.COORDINATOR)
        .orElseThrow(RejoinRoutes::unknown);
  }

  private static Problem unknown() {
    return new Problem(
        ProblemType.NOT_ENROLLED,
        "this client's key is not enrolled here",
        "ask this party's administrator to run splitpen config apply, or for an invitation");
  }
}
