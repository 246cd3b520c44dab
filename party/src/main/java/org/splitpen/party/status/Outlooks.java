package org.splitpen.party.status;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.status.Outlook;
import org.splitpen.api.status.Outlook.State;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Policies;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** Judges keys as a signature would, but spends nothing and records no refusal. */
@Component
public final class Outlooks {
  private final Store store;
  private final Policies policies;
  private final HsmWatch hsm;

  Outlooks(Store store, Policies policies, HsmWatch hsm) {
    this.store = store;
    this.policies = policies;
    this.hsm = hsm;
  }

  public Outlook of(List<Key> keys) {
    List<State> byPolicy =
        store.read(tables -> keys.stream().map(key -> byPolicy(tables, key)).toList());
    // Apart from the read, so that a slow HSM holds no connection to the database.
    boolean hasHsm = hsm.trouble().isEmpty();
    record Standing(State state, long epoch, long attempt) {}
    var groups = new LinkedHashMap<Standing, Outlook.Group>();
    for (int i = 0; i < keys.size(); i++) {
      Key key = keys.get(i);
      State state = stateOf(key, hasHsm, byPolicy.get(i));
      groups
          .computeIfAbsent(
              new Standing(state, key.run().epoch(), key.run().attempt()),
              it -> new Outlook.Group(it.state, it.epoch, it.attempt, new ArrayList<>()))
          .keys()
          .add(key.id());
    }
    return new Outlook(List.copyOf(groups.values()));
  }

  private State stateOf(Key key, boolean hasHsm, State byPolicy) {
    if (!key.enabled()) {
      return State.DISABLED;
    }
    if (!hasHsm) {
      return State.NO_HSM;
    }
    return store.shares().canUnseal(key.run()) ? byPolicy : State.NO_SHARE;
  }

  private State byPolicy(Tables tables, Key key) {
    if (StoredState.isFrozen(store, tables, key)) {
      return State.FROZEN;
    }
    if (SealedMaterial.isMissing(tables, key)) {
      return State.NO_MATERIAL;
    }
    var judgement = Judgement.of(policies, tables, key);
    if (refuses(judgement::requireUnexpired)) {
      return State.EXPIRED;
    }
    if (refuses(judgement::requireHours)) {
      return State.OUTSIDE_HOURS;
    }
    if (refuses(judgement::requireRoom)) {
      return State.RATE_USED_UP;
    }
    Optional<CardView> card = tables.cardBatches().find(key.id()).map(it -> it.view(key));
    if (card.isPresent() && card.get().left() == 0) {
      return State.CARD_SPENT;
    }
    var rule = judgement.policy().view().approvals();
    if (rule != null && enrolled(tables, rule.from(), judgement.now()) < rule.need()) {
      return State.TOO_FEW_APPROVERS;
    }
    if (card.isPresent()) {
      return State.BY_CARD;
    }
    return rule == null ? State.READY : State.NEEDS_APPROVAL;
  }

  private static long enrolled(Tables tables, List<String> approvers, Instant now) {
    return approvers.stream()
        .flatMap(name -> tables.clients().named(name).stream())
        .filter(it -> it.role() == Role.APPROVER && it.isEnrolled(now))
        .count();
  }

  private static boolean refuses(Runnable rule) {
    try {
      rule.run();
      return false;
    } catch (Problem problem) {
      if (problem.type() != ProblemType.POLICY_REFUSED) {
        throw problem;
      }
      return true;
    }
  }
}
