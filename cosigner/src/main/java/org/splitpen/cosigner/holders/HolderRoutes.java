package org.splitpen.cosigner.holders;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.peers.NewHolder;
import org.splitpen.api.peers.PeerView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.peers.PeerRoutes;
import org.splitpen.party.peers.Reachability;
import org.splitpen.party.peers.Succession;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.peers.Peer;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code holder add} and {@code holder remove}: the cosigners that this one shares keys with. */
@RestController
@RequestMapping("/v1/holders")
final class HolderRoutes {
  private final Store store;
  private final Reachability reachability;

  HolderRoutes(Store store, Reachability reachability) {
    this.store = store;
    this.reachability = reachability;
  }

  @PostMapping
  @Route(action = "holder.add", roles = Role.ADMIN)
  PeerView add(Act act, @RequestBody NewHolder order) {
    Identity identity = order.identity().verified("the request");
    String fingerprint = identity.fingerprint();
    return reachability.view(
        act.write(tables -> {
          requireAnotherCosigner(tables, identity);
          Optional<Peer> lost =
              Optional.ofNullable(order.replace()).flatMap(it -> lost(tables, it, fingerprint));
          lost.ifPresent(it -> Succession.replace(tables, it, fingerprint, act.event()));
          String usual =
              lost.or(() -> tables.peers().find(fingerprint).filter(Peer::pinned))
                  .map(Peer::name)
                  .orElse(identity.name());
          String name = Names.checked("a holder's name", requireNonNullElse(order.name(), usual));
          requireFree(tables, name, fingerprint);
          String words =
              order.wordsTyped() ? "the words were typed" : "the check of the words was skipped";
          tables
              .audit()
              .append(
                  act.event()
                      .detail("%s, with the key %s; %s".formatted(name, fingerprint, words)));
          return tables.peers().pin(identity, name, List.of(), null);
        }));
  }

  @DeleteMapping("/{fingerprint}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "holder.remove", roles = Role.ADMIN)
  void remove(Act act, @PathVariable String fingerprint) {
    act.change(tables -> {
      Peer peer = PeerRoutes.pinned(tables, fingerprint);
      if (!peer.isFellow()) {
        throw Problem.badRequest(
            peer.describe() + " is no fellow cosigner", "to refuse it, run splitpen client revoke");
      }
      tables.peers().unpin(fingerprint);
      tables
          .audit()
          .append(act.event().detail("%s, with the key %s".formatted(peer.name(), fingerprint)));
    });
  }

  /** One key can sign identities of any kind, so what we already know of it counts too. */
  private void requireAnotherCosigner(Tables tables, Identity identity) {
    String fingerprint = identity.fingerprint();
    if (fingerprint.equals(store.identity().fingerprint())) {
      throw Problem.badRequest(
          "that is this cosigner's own identity", "give the other cosigner's identity.json");
    }
    String kind =
        tables.peers().find(fingerprint).map(it -> it.role().toString()).orElse(identity.kind());
    if (!kind.equals(PartyRole.COSIGNER.toString())) {
      throw Problem.badRequest(
          "that is the identity of a %s, not of a cosigner".formatted(kind),
          "give a cosigner's identity.json; a coordinator is pinned with splitpen invite");
    }
  }

  /** Empty if the newcomer has its place already. */
  private static Optional<Peer> lost(Tables tables, String name, String newcomer) {
    Optional<Peer> lost = Succession.lost(tables, PartyRole.COSIGNER, name, newcomer);
    if (lost.isEmpty() && !Succession.hasReplaced(tables, newcomer, name)) {
      String known =
          Succession.holders(tables, PartyRole.COSIGNER, newcomer).stream()
              .map(Peer::name)
              .collect(Collectors.joining(", "));
      throw new Problem(
          ProblemType.UNKNOWN_PEER,
          "no cosigner named %s shares a key with this one".formatted(name),
          known.isEmpty() ? "leave --replace out" : "give --replace one of: " + known);
    }
    return lost;
  }

  private static void requireFree(Tables tables, String name, String fingerprint) {
    if (tables
        .peers()
        .named(name)
        .filter(it -> !it.fingerprint().equals(fingerprint))
        .isPresent()) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "there is already another peer named " + name,
          "give this one another --name, or --replace that one if it is gone for good");
    }
  }
}
