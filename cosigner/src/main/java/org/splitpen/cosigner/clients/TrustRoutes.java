package org.splitpen.cosigner.clients;

import java.util.Optional;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.policy.NewTrust;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.store.Tables;
import org.splitpen.store.policy.TrustedClients;
import org.splitpen.store.policy.TrustedClients.Trusted;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code client trust} and {@code client untrust}. */
@RestController
@RequestMapping("/v1/trusted-clients")
final class TrustRoutes {
  @PostMapping
  @Route(action = "client.trust", roles = Role.ADMIN)
  ClientView trust(Act act, @RequestBody NewTrust order) {
    String name = Names.checked("the client's name", order.name());
    Identity identity = order.identity().verified("the request");
    if (!identity.kind().equals("client")) {
      throw Problem.badRequest(
          "that is the identity of a %s, not of a client".formatted(identity.kind()),
          "use the x.identity.json that splitpen join wrote beside the client's x.profile");
    }
    return act.write(tables -> {
      TrustedClients trusted = tables.trusted();
      Optional<Trusted> sameKey = trusted.find(identity.fingerprint());
      if (sameKey.isPresent()) {
        return unchanged(sameKey.get(), name);
      }
      trusted.named(name).ifPresent(other -> replace(tables, act, other, order.replace()));
      String words =
          order.wordsTyped() ? "the words were typed" : "the check of the words was skipped";
      tables
          .audit()
          .append(
              act.event()
                  .client(name)
                  .detail(
                      "%s, with the key %s; %s".formatted(name, identity.fingerprint(), words)));
      return trusted.add(name, identity).view();
    });
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "client.untrust", roles = Role.ADMIN)
  void untrust(Act act, @PathVariable String id) {
    act.change(tables ->
        end(
            tables,
            act,
            tables
                .trusted()
                .find(id)
                .orElseThrow(() ->
                    new Problem(
                        ProblemType.UNKNOWN_CLIENT,
                        "no such client is trusted",
                        "see splitpen client list"))));
  }

  private static ClientView unchanged(Trusted known, String name) {
    if (!known.name().equals(name)) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "that identity is already trusted as " + known.name(),
          "use that name in policies, or run splitpen client untrust first");
    }
    return known.view();
  }

  private static void replace(Tables tables, Act act, Trusted other, boolean meant) {
    if (!meant) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "another identity is already trusted as " + other.name(),
          "choose another name, or give --replace to stop trusting that one");
    }
    end(tables, act, other);
  }

  private static void end(Tables tables, Act act, Trusted client) {
    tables.trusted().end(client.id());
    tables
        .audit()
        .append(
            act.event()
                .action("client.untrust")
                .client(client.name())
                .detail("%s, with the key %s".formatted(client.name(), client.id())));
  }
}
