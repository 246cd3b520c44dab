package org.splitpen.coordinator.signing;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.access.Act;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.policy.Policy;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;

/** One try at a signature, with a presignature of its own. */
final class Attempt {
  private final Store store;
  private final Consent consent;
  private final Act act;
  private final Key key;
  private final Order order;
  private final Charges charges;
  private final long mark;
  private @Nullable CompletableFuture<Consent.Charge> record;
  private boolean begun;
  private boolean released;

  /** To be made before the policy is read. */
  Attempt(Store store, Consent consent, Charges charges, Act act, Key key, Order order) {
    this.charges = charges;
    this.mark = charges.mark();
    this.store = store;
    this.consent = consent;
    this.act = act;
    this.key = key;
    this.order = order;
  }

  Signature sign(Pool pool, Policy policy, Call call) {
    Pool.Taken taken = pool.take(call);
    try (Presignature presignature = taken.presignature()) {
      act.note(
          event -> event.presignature(presignature.bid(), presignature.index()).peer(pool.peer()));
      Signature signature =
          taken
              .link()
              .sign(
                  presignature,
                  order,
                  message -> recordBefore(message, presignature, policy),
                  call);
      Store.await(requireNonNull(record));
      return signature;
    } catch (Problem problem) {
      // A cosigner that has lost this presignature has lost the whole link.
      if (problem.type() == ProblemType.OUT_OF_STEP || problem.type() == ProblemType.PEER_FAULT) {
        pool.close();
      }
      throw problem;
    }
  }

  private void recordBefore(Turn.Send<?> message, Presignature presignature, Policy policy) {
    Optional<String> r = message.releases();
    if (r.isPresent()) {
      Store.await(recordAllowed(policy, act.event().outcome("allowed").r(r.get())));
      // So that a record of its failure says that it may exist all the same.
      act.note(event -> event.r(r.get()));
      released = true;
    } else if (!begun && !presignature.letsCosignerFinish()) {
      // Reaches the disk while we wait for the cosigner.
      var _ = recordAllowed(policy, act.event().outcome("allowed"));
    }
    begun = true;
  }

  private CompletableFuture<Consent.Charge> recordAllowed(Policy policy, Event allowed) {
    var judged = new CompletableFuture<Boolean>();
    if (!policy.counts()) {
      record = begin(allowed, judged);
      return record;
    }
    var queued = charges.submit(mark, () -> begin(allowed, judged));
    record = queued.written();
    // The cosigner must not consent to, and count, what we then refuse.
    if (!queued.alone() || store.isShared() || policy.needsApproval()) {
      Store.await(CompletableFuture.anyOf(judged, queued.written()));
    }
    return queued.written();
  }

  private CompletableFuture<Consent.Charge> begin(
      Event allowed, CompletableFuture<Boolean> judged) {
    return act.submit(tables -> {
      Key current = KeyAccess.requireCurrent(tables, key.run());
      KeyAccess.requireVisible(tables, act.caller(), key);
      Consent.Charge charge =
          consent.charge(tables, current, order.asker(), order.digest(), allowed);
      judged.complete(true);
      return charge;
    });
  }

  /** Whether it got as far as a presignature. */
  boolean hasBegun() {
    return begun || record != null;
  }

  /**
   * Gives back what a failed attempt used up. That is safe while only we could finish the
   * signature, since our nonce is gone.
   *
   * @param recorded the request ends here, and its own record will name this presignature
   */
  void undo(Problem problem, boolean recorded) {
    if (record == null) {
      return;
    }
    Event failed = act.event().outcome("failed").detail(problem.detail());
    Optional<Consent.Charge> charge = charge(record).filter(it -> it.isRefundable() && !released);
    if (charge.isPresent() || !recorded) {
      store.change(tables -> {
        charge.ifPresent(it -> it.refund(tables));
        if (!recorded) {
          tables.audit().append(failed);
        }
      });
    }
  }

  private static Optional<Consent.Charge> charge(CompletableFuture<Consent.Charge> record) {
    try {
      return Optional.of(Store.await(record));
    } catch (Problem _) {
      // If it is stored after all, it stays charged.
      return Optional.empty();
    }
  }
}
