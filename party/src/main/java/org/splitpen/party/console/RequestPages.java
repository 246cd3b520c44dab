package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.APPROVER;
import static org.splitpen.api.Role.SIGNER;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Requests;
import org.splitpen.party.approvals.RequestsElsewhere;
import org.splitpen.store.clients.Client;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Requests for approval, and the two forms that answer them. */
@RestController
final class RequestPages {
  record Card(
      RequestView request,
      String what,
      Mark state,
      String approvedBy,
      String missing,
      String opened,
      String ends,
      boolean mayApprove,
      boolean mayDeny,
      boolean open) {}

  record Listing(
      List<Card> answered,
      List<Card> waiting,
      List<Card> approved,
      List<Card> ended,
      boolean hasPin) {}

  record Yes(String id, @Nullable String pin) {
    @Override
    public String toString() {
      return "Yes[" + id + "]";
    }
  }

  record No(String id, @Nullable String reason) {}

  /** The page that the browser is sent to, so that a reload does not answer again. */
  record Sequel(String see) {}

  private final Pages pages;
  private final Requests requests;
  private final Optional<RequestsElsewhere> elsewhere;

  RequestPages(Pages pages, Requests requests, Optional<RequestsElsewhere> elsewhere) {
    this.pages = pages;
    this.requests = requests;
    this.elsewhere = elsewhere;
  }

  @GetMapping(path = "/console/requests", produces = Pages.HTML)
  @Route(
      action = "console.requests",
      roles = {ADMIN, SIGNER, APPROVER})
  String list(Act act, @RequestParam(defaultValue = "") String answered) {
    var found = new ArrayList<>(requests.list(act, true));
    if (act.caller().role() == SIGNER) {
      elsewhere.ifPresent(it -> found.addAll(it.of(act, true)));
    }
    // The oldest first, so that a new one does not take the place of one that is being read.
    found.sort(Comparator.comparing(RequestView::opened));
    Instant now = Instant.now();
    List<Card> cards = found.stream().map(it -> card(it, act.caller(), now)).toList();
    var listing =
        new Listing(
            cards.stream().filter(it -> it.request.id().equals(answered)).toList(),
            in(cards, State.WAITING),
            in(cards, State.APPROVED),
            in(cards, State.DENIED, State.USED, State.ENDED).reversed(),
            act.caller().pinHash() != null);
    return pages.render(act, Section.REQUESTS, "requests", "Requests", listing);
  }

  private static List<Card> in(List<Card> cards, State... states) {
    return cards.stream().filter(it -> List.of(states).contains(it.request.state())).toList();
  }

  private static Card card(RequestView request, Client caller, Instant now) {
    List<String> missing =
        request.from().stream().filter(it -> !request.approvedBy().contains(it)).toList();
    boolean waits = request.state() == State.WAITING;
    return new Card(
        request,
        request.digest() == null ? request.what() : "one digest",
        stateOf(request),
        String.join(", ", request.approvedBy()),
        waits
            ? "%d more of %s"
                .formatted(request.need() - request.approvedBy().size(), String.join(", ", missing))
            : "",
        Wording.relative(request.opened(), now),
        Wording.relative(request.expires(), now),
        waits && caller.role() == APPROVER && missing.contains(caller.name()),
        caller.role() != SIGNER,
        !waits);
  }

  private static Mark stateOf(RequestView request) {
    return switch (request.state()) {
      case WAITING ->
          Mark.warn(
              "Waiting, with %d of %d approvals"
                  .formatted(request.approvedBy().size(), request.need()));
      case APPROVED ->
          Mark.good("Approved, %d of %d used".formatted(request.used(), request.count()));
      case DENIED -> Mark.bad("Denied by " + request.deniedBy());
      case USED -> Mark.good("Signed");
      case ENDED -> Mark.plain("Ended, %d of %d used".formatted(request.used(), request.count()));
    };
  }

  @PostMapping("/console/approve")
  @Route(action = "request.approve", roles = APPROVER)
  Sequel approve(Act act, @RequestBody Yes form) {
    // An empty field would count as a wrong PIN.
    String pin = form.pin == null || form.pin.isBlank() ? null : form.pin.strip();
    return after(requests.approve(act, form.id, pin));
  }

  @PostMapping("/console/deny")
  @Route(
      action = "request.deny",
      roles = {ADMIN, APPROVER})
  Sequel deny(Act act, @RequestBody No form) {
    return after(requests.deny(act, form.id, form.reason));
  }

  private static Sequel after(RequestView request) {
    return new Sequel(Wording.link("requests", Map.of("answered", request.id())));
  }
}
