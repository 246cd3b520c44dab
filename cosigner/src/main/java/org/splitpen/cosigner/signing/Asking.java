package org.splitpen.cosigner.signing;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.party.access.Act;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;

/** A request for a signature that the policy does not refuse, though it may have to wait. */
record Asking(Asker asker, boolean needsApproval, boolean mustWait) {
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
