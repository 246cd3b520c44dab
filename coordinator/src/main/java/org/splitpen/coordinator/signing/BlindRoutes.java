package org.splitpen.coordinator.signing;

import java.util.Map;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.blind.BlindRequests;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.coordinator.cosigners.Cosigner;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.audit.Laggards;
import org.splitpen.party.blind.Lease;
import org.splitpen.party.blind.OpenRequests;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.policy.Asker;
import org.splitpen.protocol.blind.BlindCoordinator;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** A client's two requests for a blind signature (docs/blind.md). */
@RestController
final class BlindRoutes {
  /** No approval is for this, since m' is never zero. */
  private static final byte[] NOT_YET_KNOWN = {0};

  /** k1, and the cosigner's process that has k2. */
  record Open(BlindCoordinator.Open state, Cosigner cosigner) implements Wipeable {
    @Override
    public void close() {
      state.close();
    }
  }

  private final OpenRequests<Open> requests;
  private final Store store;
  private final Pins pins;
  private final Shares shares;
  private final Cosigners cosigners;
  private final Faults faults;
  private final Consent consent;
  private final Laggards laggards;

  BlindRoutes(
      OpenRequests<Open> requests,
      Store store,
      Pins pins,
      Shares shares,
      Cosigners cosigners,
      Faults faults,
      Consent consent,
      Laggards laggards) {
    this.requests = requests;
    this.store = store;
    this.pins = pins;
    this.shares = shares;
    this.cosigners = cosigners;
    this.faults = faults;
    this.consent = consent;
    this.laggards = laggards;
  }

  @PostMapping("/v1/keys/{key}/blind-requests")
  @Route(
      action = "blind.open",
      roles = {Role.ADMIN, Role.SIGNER})
  BlindRequests.Opened open(
      Act act, @PathVariable String key, @RequestBody BlindRequests.Opening opening) {
    Key held = held(act, key);
    pins.check(act.caller(), opening.pin());
    // So that a client whom our policy refuses holds no lease at either party.
    if (store.read(
        tables ->
            consent.mustWait(
                consent.judgement(tables, held), Asker.of(act.caller()), NOT_YET_KNOWN))) {
      throw OpenRequests.needsWindow(held);
    }
    Open open =
        requests.open(
            act,
            held,
            () -> makeNonce(held, act.call(Limits.SIGNATURE_DEADLINE)),
            it -> it.state.id());
    return new BlindRequests.Opened(open.state.id(), open.state.nonce().toString());
  }

  private Open makeNonce(Key key, Call call) {
    String peer = key.cosigners().getFirst();
    Cosigner cosigner = cosigners.welcome(peer, key.id());
    try (var first = new BlindCoordinator(shares.linkContext(key, peer))) {
      byte[] reply = cosigner.blind(key.id(), "", first.message(), Map.of(), call);
      return new Open(faults.judging(key.holders(), () -> first.receive(reply)), cosigner);
    }
  }

  @PostMapping("/v1/keys/{key}/blind-requests/{id}")
  @Route(
      action = "sign",
      roles = {Role.ADMIN, Role.SIGNER})
  BlindRequests.Answered answer(
      Act act,
      @PathVariable String key,
      @PathVariable String id,
      @RequestBody BlindRequests.Blinded asked) {
    Key held = held(act, key);
    Order order =
        Order.of(act.caller(), new SignRequest(asked.blinded(), null, asked.signedRequest()));
    Scalar blinded =
        Scalar.decode(Offerings.curve(held.curve()), order.digest())
            .filter(it -> !it.isZero())
            .orElseThrow(() ->
                Problem.badRequest(
                    "m' is 32 bytes, above zero and below the curve's order",
                    "blind the message again"));
    act.note(event -> event.digest(act.caller().name(), order.digest()));
    return requests.answer(
        act,
        held,
        id,
        (open, lease) ->
            new BlindRequests.Answered(sign(act, held, open, lease, order, blinded).toString()));
  }

  private Scalar sign(Act act, Key key, Open open, Lease lease, Order order, Scalar blinded) {
    String peer = key.cosigners().getFirst();
    act.note(event -> event.presignature(open.state.id(), 0).peer(peer));
    Consent.Charge charge =
        act.write(tables -> {
          lease.end(tables);
          KeyAccess.visible(tables, act.stillEnrolled(tables), key.id());
          return consent.charge(
              tables,
              KeyAccess.requireCurrent(tables, key.run()),
              order.asker(),
              order.digest(),
              act.event().outcome("allowed"));
        });
    Call call = act.call(Limits.SIGNATURE_DEADLINE);
    try {
      Scalar s =
          faults.judging(
              key.holders(),
              () ->
                  open.state.answer(
                      blinded,
                      order.asker().name(),
                      it ->
                          open.cosigner.blind(
                              key.id(), "/" + open.state.id(), it, order.headers(), call)));
      laggards.signedWith(peer);
      return s;
    } catch (Problem e) {
      // Our part has not left, and its nonce is gone.
      store.change(charge::refund);
      throw e;
    }
  }

  private Key held(Act act, String id) {
    Key key = store.read(tables -> KeyAccess.visible(tables, act.stillEnrolled(tables), id));
    Offerings.requireBlind(key);
    return key;
  }
}
