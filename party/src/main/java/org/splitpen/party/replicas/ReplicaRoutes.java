package org.splitpen.party.replicas;

import java.util.List;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.Version;
import org.splitpen.api.client.Urls;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.store.Store;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code replica}, and the question by which callers choose one. */
@RestController
public final class ReplicaRoutes {
  /** A coordinator has asked whether this replica is ready. */
  public record Asked(String coordinator) {}

  private final Store store;
  private final HsmWatch hsm;
  private final ApplicationEventPublisher events;

  ReplicaRoutes(Store store, HsmWatch hsm, ApplicationEventPublisher events) {
    this.store = store;
    this.hsm = hsm;
    this.events = events;
  }

  /** The gate has just read the database. */
  @GetMapping(ReplicaView.READY)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(
      action = "ready",
      roles = {Role.ADMIN, Role.SIGNER, Role.APPROVER, Role.AUDITOR, Role.COORDINATOR})
  void ready(Act act) {
    if (act.caller().role() == Role.COORDINATOR) {
      events.publishEvent(new Asked(act.caller().id()));
    }
    hsm.require();
  }

  @GetMapping("/v1/replicas")
  @Route(
      action = "replica.list",
      roles = {Role.ADMIN, Role.SIGNER, Role.APPROVER, Role.AUDITOR})
  List<ReplicaView> list() {
    return store.isShared()
        ? store.read(tables -> tables.replicas().all())
        : List.of(new ReplicaView(ownUrl(), Version.CURRENT));
  }

  @DeleteMapping("/v1/replicas")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "replica.forget", roles = Role.ADMIN)
  void forget(Act act, @RequestParam(defaultValue = "") String url) {
    String gone = Urls.checked(url).toString();
    if (gone.equals(ownUrl())) {
      throw Problem.badRequest(
          "the replica at %s is the one that answers now".formatted(gone), "stop it first");
    }
    act.change(tables -> {
      if (!tables.replicas().forget(gone)) {
        throw Problem.badRequest("no replica is at " + gone, "see splitpen replica list");
      }
      tables.audit().append(act.event().detail(gone));
    });
  }

  private String ownUrl() {
    return store.config().address().toString();
  }
}
