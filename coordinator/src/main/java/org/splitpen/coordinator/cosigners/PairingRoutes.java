package org.splitpen.coordinator.cosigners;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.enrolment.Invitation;
import org.splitpen.api.enrolment.Redemption;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.peers.PeerUrl;
import org.splitpen.api.peers.PeerView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.peers.PeerRoutes;
import org.splitpen.party.peers.Succession;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.peers.Peer;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code pair} and {@code peer set-url}. */
@RestController
final class PairingRoutes {
  private final Store store;
  private final Cosigners cosigners;
  private final ApplicationEventPublisher events;

  PairingRoutes(Store store, Cosigners cosigners, ApplicationEventPublisher events) {
    this.events = events;
    this.store = store;
    this.cosigners = cosigners;
  }

  @PostMapping("/v1/peers")
  @ResponseStatus(HttpStatus.CREATED)
  @Route(action = "peer.pair", roles = Role.ADMIN)
  PeerView pair(Act act, @RequestBody Pairing order) {
    var invitation = Invitation.parse(order.invitation());
    if (invitation.fingerprint().equals(store.identity().fingerprint())) {
      throw Problem.badRequest(
          "the invitation is this coordinator's own",
          "at the cosigner, run splitpen invite NAME --role coordinator");
    }
    if (order.name() != null) {
      Names.checked("a cosigner's name", order.name());
    }
    Enrolled enrolled = redeem(invitation);
    String name = requireNonNullElse(order.name(), enrolled.identity().name());
    boolean replace = Boolean.TRUE.equals(order.replace());
    List<String> urls = enrolled.urls(invitation.url());
    Peer peer =
        act.write(tables -> {
          if (replace) {
            lost(tables, order.name(), invitation.fingerprint())
                .ifPresent(
                    it -> Succession.replace(tables, it, invitation.fingerprint(), act.event()));
          }
          makeRoom(tables, name, invitation.fingerprint(), replace);
          tables
              .audit()
              .append(
                  act.event()
                      .detail(
                          "%s at %s, with the key %s"
                              .formatted(name, String.join(", ", urls), invitation.fingerprint())));
          return tables.peers().pin(enrolled.identity(), name, urls, enrolled.certificate());
        });
    events.publishEvent(new Paired(peer));
    return cosigners.view(peer);
  }

  @PutMapping("/v1/peers/{fingerprint}/url")
  @Route(action = "peer.set-url", roles = Role.ADMIN)
  PeerView setUrl(Act act, @PathVariable String fingerprint, @RequestBody PeerUrl order) {
    List<String> urls = order.all();
    return cosigners.view(
        act.write(tables -> {
          tables
              .audit()
              .append(
                  act.event()
                      .detail(
                          PeerRoutes.pinned(tables, fingerprint).name()
                              + " at "
                              + String.join(", ", urls)));
          tables.peers().setUrls(fingerprint, urls);
          return PeerRoutes.pinned(tables, fingerprint);
        }));
  }

  private Enrolled redeem(Invitation invitation) {
    Enrolled enrolled =
        Redemption.of(invitation, store.identityKey(), store.identity()).send(invitation);
    if (!enrolled.identity().kind().equals(PartyRole.COSIGNER.toString())
        || !isOurs(enrolled.certificate())) {
      throw Problem.badRequest(
          "the inviting party did not answer as a cosigner does",
          "ask a cosigner's administrator for an invitation");
    }
    return enrolled;
  }

  private boolean isOurs(String certificate) {
    try {
      return Fingerprint.of(Pem.certificate(certificate).getPublicKey())
          .equals(store.identity().fingerprint());
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** The name that the newcomer gives itself has no say in whom it replaces. */
  private static Optional<Peer> lost(Tables tables, @Nullable String name, String newcomer) {
    Optional<Peer> named =
        Optional.ofNullable(name)
            .flatMap(it -> Succession.lost(tables, PartyRole.COSIGNER, it, newcomer));
    if (named.isPresent()
        || !tables.keys().heldBy(newcomer).isEmpty()
        || (name != null && tables.peers().named(name).isPresent())) {
      return named;
    }
    List<Peer> holders = Succession.holders(tables, PartyRole.COSIGNER, newcomer);
    if (holders.size() > 1) {
      throw new Problem(
          ProblemType.UNKNOWN_PEER,
          "several cosigners hold keys here, and --name says which one is replaced",
          "pair again with the same invitation and --name, one of: "
              + holders.stream().map(Peer::name).collect(Collectors.joining(", ")));
    }
    return holders.stream().findFirst();
  }

  private static void makeRoom(Tables tables, String name, String fingerprint, boolean replace) {
    Optional<Peer> namesake =
        tables.peers().named(name).filter(peer -> !peer.fingerprint().equals(fingerprint));
    if (namesake
        .filter(it -> !replace || !tables.keys().heldBy(it.fingerprint()).isEmpty())
        .isPresent()) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "there is already another cosigner named " + name,
          "pair again with the same invitation and --name, and with --replace if that one is gone for good");
    }
    namesake.ifPresent(peer -> tables.peers().unpin(peer.fingerprint()));
  }
}
