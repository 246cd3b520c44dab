package org.splitpen.party.status;

import org.splitpen.api.Role;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.status.Outlook;
import org.splitpen.api.status.Status;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.store.Store;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code status}, the keys' outlook, {@code identity show} and {@code alarm clear}. */
@RestController
@RequestMapping("/v1")
final class StatusRoutes {
  private final Store store;
  private final Statuses statuses;
  private final Outlooks outlooks;

  StatusRoutes(Store store, Statuses statuses, Outlooks outlooks) {
    this.store = store;
    this.statuses = statuses;
    this.outlooks = outlooks;
  }

  @GetMapping("/status")
  @Route(
      action = "status",
      roles = {Role.ADMIN, Role.SIGNER, Role.APPROVER, Role.AUDITOR, Role.COORDINATOR})
  Status status(Act act) {
    return statuses.of(act.caller());
  }

  @GetMapping("/outlook")
  @Route(
      action = "key.outlook",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR, Role.COORDINATOR})
  Outlook outlook(Act act) {
    return outlooks.of(store.read(tables -> KeyAccess.visibleTo(tables, act.caller())));
  }

  @GetMapping("/identity")
  @Route(
      action = "identity.show",
      roles = {Role.ADMIN, Role.SIGNER, Role.APPROVER, Role.AUDITOR, Role.COORDINATOR})
  Identity identity() {
    return store.identity();
  }

  @DeleteMapping("/alarms")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "alarm.clear", roles = Role.ADMIN)
  void clearAlarms(Act act) {
    act.change(tables -> {
      tables.alarms().clear();
      tables.audit().append(act.event());
    });
  }
}
