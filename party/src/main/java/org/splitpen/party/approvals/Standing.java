package org.splitpen.party.approvals;

import static java.util.Objects.requireNonNullElse;

import java.util.HexFormat;
import java.util.List;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.policy.Request;

/**
 * A request under the policy and the approvers of this moment. An approval is counted anew at each
 * use, so revoking an approver takes back what they allowed.
 */
record Standing(Request request, State state, PolicyView.Approvals rule, List<String> approvedBy) {
  private static final PolicyView.Approvals NO_RULE = new PolicyView.Approvals(0, List.of());

  static Standing of(Judgement judgement, Request request) {
    var rule = requireNonNullElse(judgement.policy().view().approvals(), NO_RULE);
    List<String> approvedBy =
        judgement.tables().requests().approvers(request.id(), judgement.now()).stream()
            .filter(rule.from()::contains)
            .toList();
    State state;
    if (request.deniedBy() != null) {
      state = State.DENIED;
    } else if (request.used() >= request.count()) {
      state = State.USED;
    } else if (rule.equals(NO_RULE) || !judgement.now().isBefore(request.expires())) {
      state = State.ENDED;
    } else if (request.approved() && approvedBy.size() >= rule.need()) {
      state = State.APPROVED;
    } else {
      // A window's time runs from its approval, so it cannot be approved twice.
      state = request.approved() && request.isWindow() ? State.ENDED : State.WAITING;
    }
    return new Standing(request, state, rule, approvedBy);
  }

  RequestView view(String party, Key key) {
    var asker = new Asker(request.clientId(), request.client(), null);
    return new RequestView(
        request.id(),
        party,
        request.isWindow() ? RequestView.Kind.WINDOW : RequestView.Kind.DIGEST,
        state,
        key.id(),
        key.name(),
        request.client(),
        request.digest(),
        request.count(),
        request.used(),
        request.seconds(),
        request.reason(),
        request.opened(),
        request.expires(),
        rule.need(),
        rule.from().stream().filter(name -> !asker.is("", name)).toList(),
        approvedBy,
        request.deniedBy());
  }

  /** The record of something that happens to this request. */
  Event in(Event event, Key key) {
    Event about = event.key(key.id(), key.name()).approval(request.id());
    return request.digest() == null
        ? about.client(request.client())
        : about.digest(request.client(), HexFormat.of().parseHex(request.digest()));
  }
}
