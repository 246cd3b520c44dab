package org.splitpen.party.enrolment;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.Enrolled;
import org.splitpen.api.enrolment.Redemption;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.peers.Succession;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.clients.Client;
import org.splitpen.store.clients.Clients;
import org.splitpen.store.clients.Invitations;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Redeems invitations: the only route for those who have no certificate. */
@RestController
public final class EnrolmentRoutes {
  public static final String PATH = "/v1/enrolments";

  private final Store store;

  EnrolmentRoutes(Store store) {
    this.store = store;
  }

  @PostMapping(PATH)
  @ResponseStatus(HttpStatus.CREATED)
  @Route(
      action = "client.enrol",
      roles = {})
  Enrolled redeem(Act act, @RequestBody Redemption redemption) {
    String id = Redemption.idOf(redemption.secret());
    // Before any parsing or HSM work, which a stranger should not be able to cause.
    var offer = store.read(tables -> find(tables, id));
    if (offer.role() != Role.ADMIN) {
      store.requireConfirmed();
    }
    Applicant applicant = Applicant.check(redemption);
    Optional<Client> earlier = store.read(tables -> enrolledBy(tables, offer, applicant));
    boolean hasPin = (earlier.isPresent() ? earlier.get().pinHash() : offer.pinHash()) != null;
    // The HSM is asked first, so that its failure does not use the invitation up.
    Enrolled welcome = store.welcome(offer.name(), offer.role(), hasPin, applicant.key());
    store.change(tables -> {
      if (enrolledBy(tables, find(tables, id), applicant).isEmpty()) {
        enrol(tables, offer, applicant, act.event().actor(offer.name()));
      }
    });
    return welcome;
  }

  private static Invitations.Offer find(Tables tables, String id) {
    return tables
        .invitations()
        .find(id)
        .orElseThrow(() ->
            refusal(ProblemType.INVITATION_UNKNOWN, "is unknown here, or its maker was revoked"));
  }

  /**
   * Refuses an invitation that this applicant cannot redeem. Returns the client if it has done so
   * already: it may have lost the answer.
   */
  private static Optional<Client> enrolledBy(
      Tables tables, Invitations.Offer offer, Applicant applicant) {
    Instant now = Instant.now();
    if (offer.usedBy() != null) {
      var same =
          tables
              .clients()
              .find(applicant.id())
              .filter(it ->
                  it.id().equals(offer.usedBy())
                      && it.name().equals(offer.name())
                      && it.isEnrolled(now));
      if (same.isEmpty()) {
        throw new Problem(
            ProblemType.INVITATION_USED,
            "the invitation has been used already",
            "ask for a new one; if you did not use it, have %s revoked".formatted(offer.name()));
      }
      return same;
    }
    if (!now.isBefore(offer.expires())) {
      throw refusal(
          ProblemType.INVITATION_EXPIRED,
          "expired at " + offer.expires().truncatedTo(ChronoUnit.SECONDS));
    }
    if (tables.clients().find(offer.madeBy()).filter(it -> it.isEnrolled(now)).isEmpty()) {
      throw refusal(ProblemType.INVITATION_EXPIRED, "ended with its maker's enrolment");
    }
    if ((offer.role() == Role.COORDINATOR) != (applicant.coordinator() != null)) {
      throw Problem.badRequest(
          "the invitation is for the role " + offer.role(),
          "give it to splitpen %s; it has not been used up"
              .formatted(offer.role() == Role.COORDINATOR ? "pair" : "join"));
    }
    return Optional.empty();
  }

  private static void enrol(
      Tables tables, Invitations.Offer offer, Applicant applicant, Event event) {
    Clients clients = tables.clients();
    tables.invitations().markUsed(offer.id(), applicant.id());
    // A coordinator has one key for life, and pairs again with it.
    clients
        .find(applicant.id())
        .filter(it -> it.revoked() == null)
        .ifPresent(it -> clients.revoke(it.id()));
    if (applicant.coordinator() != null && offer.replaces()) {
      Succession.lost(tables, PartyRole.COORDINATOR, offer.name(), applicant.id())
          .ifPresent(lost -> Succession.replace(tables, lost, applicant.id(), event));
    }
    Optional<Client> namesake = clients.named(offer.name());
    if (namesake.isPresent()) {
      if (!offer.replaces()) {
        throw ClientRules.nameTaken(offer.name());
      }
      clients.revoke(namesake.get().id());
      tables.audit().append(event.action("client.revoke").detail(offer.name() + ", replaced"));
    }
    clients.enrol(applicant.key(), offer.name(), offer.role(), offer.pinHash(), offer.until());
    offer.keyIds().stream()
        .filter(key -> !tables.deletions().isGone(key))
        .forEach(key -> clients.grant(applicant.id(), key, false));
    if (applicant.coordinator() != null) {
      tables.peers().pin(applicant.coordinator(), offer.name(), List.of(), null);
    }
    ClientRules.requireAnAdministrator(tables);
    tables
        .audit()
        .append(
            event.detail(
                "%s as %s, with the key %s".formatted(offer.name(), offer.role(), applicant.id())));
  }

  private static Problem refusal(ProblemType type, String reason) {
    return new Problem(type, "the invitation " + reason, "ask an administrator for a new one");
  }
}
