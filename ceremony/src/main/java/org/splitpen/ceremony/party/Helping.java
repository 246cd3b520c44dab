package org.splitpen.ceremony.party;

import static java.util.Objects.requireNonNull;

import java.util.stream.Gatherers;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.plan.SigningShares;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.peers.Peer;

/**
 * A party as a helper in a repair. The new machine and either helper make the key, so the plan
 * counts for nothing here that this party's own records and pins do not bear out.
 */
record Helping(Store store, Plan plan) {
  /** The party goes on signing, so no transaction may be long. */
  private static final int RECORDS_AT_ONCE = 100;

  void requireAllowed() {
    planned().keys().forEach(sharing -> store.read(tables -> commitOf(tables, sharing)));
  }

  SecretScalar share(int place) {
    SigningShares.Sharing sharing = planned().keys().get(place);
    return store.read(tables -> {
      Commit commit = commitOf(tables, sharing);
      Key key = tables.keys().find(sharing.id()).orElseThrow();
      int index = key.holders().indexOf(store.identity().fingerprint()) + 1;
      return store
          .shares()
          .unseal(
              key.run(),
              Stored.sealedShare(tables, key, commit, index),
              bytes -> SecretScalar.importFrom(commit.key().curve(), bytes));
    });
  }

  /** Checked again, since the call to the new machine's administrator took its time. */
  void record() {
    requireAllowed();
    planned().keys().stream()
        .map(this::helped)
        .gather(Gatherers.windowFixed(RECORDS_AT_ONCE))
        .forEach(events -> store.change(tables -> events.forEach(tables.audit()::append)));
  }

  private Event helped(SigningShares.Sharing sharing) {
    return Event.of(Event.PARTY, "key.repair")
        .key(sharing.id(), sharing.name())
        .detail(
            "epoch %d: helped to give the share of %s to %s, in the ceremony %s"
                .formatted(sharing.epoch(), planned().holder(), target().fingerprint(), plan.id()));
  }

  private Commit commitOf(Tables tables, SigningShares.Sharing sharing) {
    store.requireConfirmed();
    Key key = tables.keys().find(sharing.id()).orElseThrow(() -> stale(sharing));
    Commit commit = Stored.commit(tables, key.run()).orElseThrow();
    if (!sharing.describes(commit.key())) {
      throw stale(sharing);
    }
    for (Member helper : plan.helpers()) {
      if (!isAt(tables, key, sharing.indexOf(helper.index()), helper.identity())) {
        throw new Problem(
            ProblemType.UNPINNED_HOLDER,
            "the plan's helper %s is not pinned here as that holder of the key %s"
                .formatted(helper.name(), key.name()),
            "do not take part; ask the organiser for a new plan");
      }
    }
    int lost = sharing.indexOf(SigningShares.TARGET);
    if (!isAt(tables, key, lost, target())
        || !commit.proposal().holder(lost).fingerprint().equals(planned().holder())) {
      throw new Problem(
          ProblemType.UNPINNED_HOLDER,
          "the new machine is not pinned here in place of %s, for the key %s"
              .formatted(plan.name(), key.name()),
          "hear its words from the lost holder's administrator, and run " + pinning());
    }
    return commit;
  }

  private boolean isAt(Tables tables, Key key, int index, Identity identity) {
    String fingerprint = identity.fingerprint();
    return key.holders().get(index - 1).equals(fingerprint)
        && (fingerprint.equals(store.identity().fingerprint())
            || tables.peers().find(fingerprint).filter(Peer::pinned).isPresent());
  }

  private String pinning() {
    if (store.config().role() == PartyRole.COORDINATOR) {
      return "splitpen pair INVITATION --name NAME --replace";
    }
    return target().kind().equals(PartyRole.COORDINATOR.toString())
        ? "splitpen invite NAME --role coordinator --replace, for it to pair with"
        : "splitpen holder add IDENTITY --replace NAME";
  }

  private static Problem stale(SigningShares.Sharing sharing) {
    return new Problem(
        ProblemType.STALE_KIT,
        "this party does not hold the key %s as the plan has it, at epoch %d"
            .formatted(sharing.name(), sharing.epoch()),
        "let the coordinator and both helpers serve until they agree on the epoch, export a new kit, and plan again");
  }

  private SigningShares planned() {
    return plan.signingShares().orElseThrow();
  }

  private Identity target() {
    return requireNonNull(plan.target());
  }
}
