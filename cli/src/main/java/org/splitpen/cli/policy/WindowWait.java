package org.splitpen.cli.policy;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.api.approvals.SigningClient;
import org.splitpen.api.client.Call;
import org.splitpen.cli.signing.RemoteKey;

/** {@code request open --wait}. It ends by the time that the requests do. */
final class WindowWait {
  private WindowWait() {}

  static List<RequestView> until(RemoteKey key, List<RequestView> opened) {
    Call patience = Call.within(Limits.WINDOW_WAIT);
    List<RequestView> latest = opened;
    while (!latest.stream().allMatch(WindowWait::isApproved)) {
      if (patience.isOver()) {
        throw refused(latest.getFirst(), "was not approved in time");
      }
      LockSupport.parkNanos(SigningClient.PAUSE.toNanos());
      try {
        List<RequestView> own = key.ownRequests();
        latest = opened.stream().map(it -> among(own, it)).toList();
      } catch (Problem problem) {
        if (!SigningClient.isOutage(problem)) {
          throw problem;
        }
      }
    }
    return latest;
  }

  private static RequestView among(List<RequestView> requests, RequestView opened) {
    RequestView found =
        requests.stream()
            .filter(it -> it.id().equals(opened.id()) && it.state() != State.ENDED)
            .findFirst()
            .orElseThrow(() -> refused(opened, "has ended"));
    if (found.state() == State.DENIED) {
      throw refused(opened, "was denied by " + found.deniedBy());
    }
    return found;
  }

  private static boolean isApproved(RequestView request) {
    return request.state() == State.APPROVED || request.state() == State.USED;
  }

  private static Problem refused(RequestView request, String fate) {
    return new Problem(
        ProblemType.POLICY_REFUSED,
        "the rule \"approvals\" is not met: request %s at %s %s"
            .formatted(request.id(), request.party(), fate),
        "talk to the approvers, and open another");
  }
}
