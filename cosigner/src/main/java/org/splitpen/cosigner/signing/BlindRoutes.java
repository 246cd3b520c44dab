package org.splitpen.cosigner.signing;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Role;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.cosigner.coordinators.Messages;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.audit.Laggards;
import org.splitpen.party.blind.Lease;
import org.splitpen.party.blind.OpenRequests;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.Faults;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.blind.BlindCosigner;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The cosigner's two steps of a blind signature (docs/blind.md). */
@RestController
final class BlindRoutes {
  private final OpenRequests<BlindCosigner> requests;
  private final Store store;
  private final Shares shares;
  private final Faults faults;
  private final Consent consent;
  private final Laggards laggards;

  BlindRoutes(
      OpenRequests<BlindCosigner> requests,
      Store store,
      Shares shares,
      Faults faults,
      Consent consent,
      Laggards laggards) {
    this.requests = requests;
    this.store = store;
    this.shares = shares;
    this.faults = faults;
    this.consent = consent;
    this.laggards = laggards;
  }

  @PostMapping(
      path = "/v1/keys/{key}/blind-requests",
      consumes = Messages.TYPE,
      produces = Messages.TYPE)
  @Route(action = "blind.open", roles = Role.COORDINATOR)
  byte[] open(Act act, @PathVariable String key, HttpServletRequest request) throws IOException {
    Key held = held(act, key);
    byte[] message = Messages.read(request, BlindCosigner.MAX_MESSAGE_BYTES);
    LinkContext context = shares.linkContext(held, store.identity().fingerprint());
    return requests
        .open(
            act,
            held,
            () -> faults.judging(held.holders(), () -> new BlindCosigner(context, message)),
            BlindCosigner::id)
        .reply();
  }

  @PostMapping(
      path = "/v1/keys/{key}/blind-requests/{id}",
      consumes = Messages.TYPE,
      produces = Messages.TYPE)
  @Route(action = "sign", roles = Role.COORDINATOR)
  byte[] answer(
      Act act, @PathVariable String key, @PathVariable String id, HttpServletRequest request)
      throws IOException {
    Key held = held(act, key);
    byte[] message = Messages.read(request, BlindCosigner.MAX_MESSAGE_BYTES);
    String signed = request.getHeader(SignedRequest.HEADER);
    return requests.answer(
        act,
        held,
        id,
        (open, lease) ->
            faults.judging(
                held.holders(), () -> sign(act, held, open.take(message), lease, signed)));
  }

  private Key held(Act act, String id) {
    return store.read(tables -> {
      Key key = KeyAccess.visible(tables, act, id);
      Faults.welcome(tables, act.caller().id());
      Offerings.requireBlind(key);
      return key;
    });
  }

  private byte[] sign(
      Act act, Key key, SigningRequest request, Lease lease, @Nullable String signed)
      throws ProtocolFailure {
    Asking asking = Asking.judged(store, consent, act, key, request, signed);
    if (asking.mustWait()) {
      throw OpenRequests.needsWindow(key);
    }
    var part = (PartialSignature) request.sign();
    act.change(tables -> {
      lease.end(tables);
      asking.record(consent, tables, act, key.run(), request, part);
    });
    laggards.signedWith(act.caller().id());
    return part.reply();
  }
}
