package org.splitpen.party.approvals;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.Denial;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.enrolment.Login;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** {@code request list}, {@code request approve} and {@code request deny}. */
@RestController
@RequestMapping("/v1/requests")
final class RequestRoutes {
  private final Requests requests;
  private final Optional<RequestsElsewhere> elsewhere;

  RequestRoutes(Requests requests, Optional<RequestsElsewhere> elsewhere) {
    this.requests = requests;
    this.elsewhere = elsewhere;
  }

  /** A client also sees its own requests at cosigners, where it has no profile. */
  @GetMapping
  @Route(
      action = "request.list",
      roles = {Role.ADMIN, Role.APPROVER, Role.SIGNER, Role.COORDINATOR})
  List<RequestView> list(
      Act act,
      @RequestParam(defaultValue = "false") boolean all,
      @RequestParam(required = false) @Nullable String client) {
    var found =
        new ArrayList<>(
            requests.list(act, all, it -> client == null || it.clientId().equals(client)));
    if (act.caller().role() == Role.SIGNER || act.caller().id().equals(client)) {
      elsewhere.ifPresent(it -> found.addAll(it.of(act, all)));
    }
    return found;
  }

  @PostMapping("/{id}/approve")
  @Route(action = "request.approve", roles = Role.APPROVER)
  RequestView approve(
      Act act, @PathVariable String id, @RequestBody(required = false) @Nullable Login login) {
    return requests.approve(act, id, login == null ? null : login.pin());
  }

  @PostMapping("/{id}/deny")
  @Route(
      action = "request.deny",
      roles = {Role.ADMIN, Role.APPROVER})
  RequestView deny(
      Act act, @PathVariable String id, @RequestBody(required = false) @Nullable Denial denial) {
    return requests.deny(act, id, denial == null ? null : denial.reason());
  }
}
