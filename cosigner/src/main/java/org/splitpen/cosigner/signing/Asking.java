package org.splitpen.cosigner.signing;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.party.access.Act;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;

/** A request for a signature that the policy does not refuse, though it may have to wait. */
record Asking(Asker asker, boolean needsApproval, boolean mustWait) {
  /** Notes the request in {@code act}, so that a refusal names it. */
  static Asking judged(
      Store store,
      Consent consent,
      Act act,
      Key key,
      SigningRequest request,
      @Nullable String signedRequest) {
    act.note(event ->
        event
            .digest(request.client(), request.digest())
            .presignature(request.bid(), request.index()));
    return judged(store, consent, act, key, request.digest(), signedRequest);
  }

  /** Judges again, and records our part. It fails unless the key is enabled and at that run. */
  void record(
      Consent consent,
      Tables tables,
      Act act,
      Run run,
      SigningRequest request,
      PartialSignature part) {
    Event allowed =
        act.event().outcome("allowed").peer(act.caller().id()).nonce(part.r(), part.nonce());
    consent.charge(tables, KeyAccess.requireCurrent(tables, run), asker, request.digest(), allowed);
  }

  static Asking judged(
      Store store,
      Consent consent,
      Act act,
      Key key,
      byte[] digest,
      @Nullable String signedRequest) {
    return store.read(tables -> {
      Judgement judgement = consent.judgement(tables, key);
      Asker asker =
          judgement.identify(
              signedRequest,
              SignedRequest.Subject.digest(key.id(), key.name(), key.publicKey(), digest));
      act.note(asker::in);
      return new Asking(
          asker, judgement.policy().needsApproval(), consent.mustWait(judgement, asker, digest));
    });
  }
}
