package org.splitpen.coordinator.signing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.NewWindow;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigner;
import org.splitpen.coordinator.cosigners.Serving;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.approvals.Opening;
import org.splitpen.party.approvals.RequestsElsewhere;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.policy.Asker;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** {@code request open}, which asks at every party whose policy has approvals. */
@RestController
final class WindowRoutes implements RequestsElsewhere {
  private final Store store;
  private final Pins pins;
  private final Consent consent;
  private final Opening opening;
  private final Serving serving;

  WindowRoutes(Store store, Pins pins, Consent consent, Opening opening, Serving serving) {
    this.store = store;
    this.pins = pins;
    this.consent = consent;
    this.opening = opening;
    this.serving = serving;
  }

  @PostMapping("/v1/keys/{key}/windows")
  @Route(
      action = "request.open",
      roles = {Role.ADMIN, Role.SIGNER})
  List<RequestView> open(Act act, @PathVariable String key, @RequestBody NewWindow window) {
    Call call = act.call(Limits.SIGNATURE_DEADLINE);
    Key held = store.read(tables -> KeyAccess.visible(tables, act.stillEnrolled(tables), key));
    // Without the PIN, which is none of the cosigner's business.
    var forwarded =
        new NewWindow(
                window.count(),
                window.seconds(),
                window.reason(),
                null,
                Order.ownRequest(act.caller(), window.signedRequest()))
            .checked();
    pins.check(act.caller(), window.pin());
    Asker asker = Asker.of(act.caller());
    store.read(tables -> {
      Opening.requireMayAsk(consent.judgement(tables, held), asker);
      return true;
    });
    var opened =
        new ArrayList<>(
            serving.ask(
                held,
                call,
                it -> ask(it, "POST", "/v1/keys/" + held.id() + "/windows", forwarded, call)));
    act.write(tables ->
            opening.window(
                consent.judgement(tables, KeyAccess.visible(tables, act, key)),
                asker,
                forwarded,
                act.event()))
        .ifPresent(opened::addFirst);
    return opened;
  }

  @Override
  public List<RequestView> of(Act act, boolean all) {
    Call call = act.call(Limits.SIGNATURE_DEADLINE);
    String path = "/v1/requests?all=%s&client=%s".formatted(all, act.caller().id());
    return store.read(tables -> KeyAccess.visibleTo(tables, act.caller())).stream()
        .collect(Collectors.toMap(serving::of, key -> key, (first, _) -> first, LinkedHashMap::new))
        .values()
        .stream()
        .flatMap(key -> serving.ask(key, call, it -> ask(it, "GET", path, null, call)).stream())
        .distinct()
        .toList();
  }

  private static List<RequestView> ask(
      Cosigner cosigner, String method, String path, @Nullable Object body, Call call) {
    return Stream.of(cosigner.json(method, path, body, RequestView[].class, call))
        .map(it -> it.heardFrom(cosigner.name()))
        .toList();
  }
}
