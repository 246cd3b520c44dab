package org.splitpen.coordinator.signing;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.api.approvals.Question;
import org.splitpen.api.client.Call;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.access.Act;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Policy;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** Keeps a signature that lacks approval, here or at the cosigner, away from the pool. */
@Component
public final class Waiting {
  /** A hint that saves presignatures. The cosigner holds to its policy whatever we believe. */
  private final Set<List<String>> approvedAtCosigner = ConcurrentHashMap.newKeySet();

  private final Store store;
  private final Consent consent;
  private final Cosigners cosigners;

  Waiting(Store store, Consent consent, Cosigners cosigners) {
    this.store = store;
    this.consent = consent;
    this.cosigners = cosigners;
  }

  /** Notes whether the cosigner's policy for a key has approvals. */
  public void hear(String cosigner, String keyId, boolean needsApproval) {
    if (needsApproval) {
      approvedAtCosigner.add(List.of(cosigner, keyId));
    } else {
      approvedAtCosigner.remove(List.of(cosigner, keyId));
    }
  }

  /** Returns our own policy, unless it refuses or either party's approvers have yet to agree. */
  Policy requireNone(Act act, Key key, String cosigner, Order order, Call call) {
    record Own(Policy policy, boolean mustWait) {}
    Own own =
        store.read(tables -> {
          Judgement judgement = consent.judgement(tables, key);
          return new Own(
              judgement.policy(), consent.mustWait(judgement, order.asker(), order.digest()));
        });
    var awaited = new ArrayList<String>();
    // Both parties' approvers are asked at once, but ours not for what the cosigner refuses.
    if (own.mustWait || approvedAtCosigner.contains(List.of(cosigner, key.id()))) {
      Optional.ofNullable(ask(key, cosigner, order, call).waitingFor()).ifPresent(awaited::add);
    }
    if (own.mustWait) {
      consent.await(act, key, order.asker(), order.digest()).ifPresent(awaited::addFirst);
    }
    if (!awaited.isEmpty()) {
      throw Consent.awaiting(key, String.join("; ", awaited));
    }
    return own.policy;
  }

  private Question.Answer ask(Key key, String cosigner, Order order, Call call) {
    var question =
        new Question(
            HexFormat.of().formatHex(order.digest()), order.asker().name(), order.signedRequest());
    Question.Answer answer = cosigners.welcome(cosigner).ask(key.id(), question, call);
    hear(cosigner, key.id(), answer.needsApproval());
    return answer;
  }
}
