package org.splitpen.party.enrolment;

import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.enrolment.NewGrant;
import org.splitpen.api.enrolment.Pin;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.splitpen.store.policy.TrustedClients;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The {@code client} commands. */
@RestController
@RequestMapping("/v1/clients")
final class ClientRoutes {
  private final Store store;

  ClientRoutes(Store store) {
    this.store = store;
  }

  @GetMapping
  @Route(
      action = "client.list",
      roles = {Role.ADMIN, Role.AUDITOR})
  List<ClientView> list() {
    return store.read(tables ->
        Stream.concat(
                tables.clients().all().stream().map(it -> view(tables, it)),
                tables.trusted().all().stream().map(TrustedClients.Trusted::view))
            .toList());
  }

  @PostMapping("/{id}/revoke")
  @Route(action = "client.revoke", roles = Role.ADMIN)
  ClientView revoke(Act act, @PathVariable String id) {
    return change(
        act,
        id,
        (tables, _) -> {
          tables.clients().revoke(id);
          ClientRules.requireAnAdministrator(tables);
        });
  }

  @PutMapping("/{id}/pin")
  @Route(action = "client.pin", roles = Role.ADMIN)
  ClientView setPin(Act act, @PathVariable String id, @RequestBody Pin pin) {
    String hash = store.pins().hash(pin.pin());
    return change(
        act,
        id,
        (tables, client) -> {
          if (client.role() == Role.COORDINATOR) {
            throw Problem.badRequest("a coordinator has no PIN", "name another client");
          }
          tables.clients().setPin(id, hash);
        });
  }

  @PutMapping("/{id}/grants/{key}")
  @Route(action = "client.grant", roles = Role.ADMIN)
  ClientView grant(
      Act act, @PathVariable String id, @PathVariable String key, @RequestBody NewGrant grant) {
    store.read(tables -> KeyAccess.visible(tables, act, key));
    return change(
        act,
        id,
        (tables, client) -> {
          requireSigner(client);
          tables.clients().grant(id, key, grant.certs());
        });
  }

  @DeleteMapping("/{id}/grants/{key}")
  @Route(action = "client.ungrant", roles = Role.ADMIN)
  ClientView ungrant(Act act, @PathVariable String id, @PathVariable String key) {
    store.read(tables -> KeyAccess.visible(tables, act, key));
    return change(
        act,
        id,
        (tables, client) -> {
          requireSigner(client);
          tables.clients().ungrant(id, key);
        });
  }

  private ClientView change(Act act, String id, BiConsumer<Tables, Client> change) {
    return act.write(tables -> {
      Client client =
          tables
              .clients()
              .find(id)
              .filter(it -> it.revoked() == null)
              .orElseThrow(() ->
                  new Problem(
                      ProblemType.UNKNOWN_CLIENT,
                      "there is no such client, or it has been revoked",
                      "see splitpen client list"));
      change.accept(tables, client);
      tables.audit().append(act.event().detail(client.name()));
      return view(tables, tables.clients().find(id).orElseThrow());
    });
  }

  private static void requireSigner(Client client) {
    if (client.role() != Role.SIGNER) {
      throw Problem.badRequest(
          "%s has the role %s, and keys are granted to signers only"
              .formatted(client.name(), client.role()),
          "name a signer; an administrator can use every key");
    }
  }

  private static ClientView view(Tables tables, Client client) {
    return new ClientView(
        client.id(),
        client.name(),
        client.role(),
        state(client),
        client.pinHash() != null,
        client.enrolled(),
        client.until(),
        tables.clients().grants(client.id()));
  }

  private static String state(Client client) {
    if (client.revoked() != null) {
      return "revoked";
    }
    if (client.hasEnded(Instant.now())) {
      return "ended";
    }
    return client.isLocked() ? "locked" : "active";
  }
}
