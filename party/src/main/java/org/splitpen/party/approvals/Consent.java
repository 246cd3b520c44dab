package org.splitpen.party.approvals;

import java.math.BigInteger;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.party.access.Act;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Policies;
import org.splitpen.party.policy.Rule;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Digests;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.policy.RateSlots;
import org.splitpen.store.policy.Request;
import org.springframework.stereotype.Component;

/** Whether this party's policy lets one signature go ahead. */
@Component
public final class Consent {
  /** What a signature has used up. */
  public record Charge(String keyId, Optional<RateSlots.Slot> slot, Optional<String> request) {

    public boolean isRefundable() {
      return slot.isPresent() || request.isPresent();
    }

    /** Only for a signature that can no longer come into being. */
    public void refund(Tables tables) {
      slot.ifPresent(it -> tables.rates().giveBack(keyId, it));
      request.ifPresent(id -> tables.requests().count(id, -1));
    }
  }

  /** The rule approvals, for one digest: the request that allows it, and one that waits for it. */
  private record Found(Optional<Standing> allowing, Optional<Standing> waiting) {}

  private final Store store;
  private final Policies policies;
  private final Opening opening;

  Consent(Store store, Policies policies, Opening opening) {
    this.store = store;
    this.policies = policies;
    this.opening = opening;
  }

  public Judgement judgement(Tables tables, Key key) {
    return Judgement.of(policies, tables, key);
  }

  /** Fails if the policy refuses, and says whether approvers have yet to agree. Only reads. */
  public boolean mustWait(Judgement judgement, Asker asker, byte[] digest) {
    Found found = judge(judgement, asker, digest);
    return judgement.policy().needsApproval() && found.allowing.isEmpty();
  }

  /** What the signature waits for, if anything. The first call opens its request. */
  public Optional<String> await(Act act, Key key, Asker asker, byte[] digest) {
    return store
        .read(tables -> {
          Judgement judgement = judgement(tables, key);
          Found found = judge(judgement, asker, digest);
          return found.waiting.filter(_ -> found.allowing.isEmpty()).map(it -> view(it, key));
        })
        .or(() -> act.write(tables -> open(judgement(tables, key), asker, digest, act.event())))
        .map(RequestView::waitingFor);
  }

  private Optional<RequestView> open(Judgement judgement, Asker asker, byte[] digest, Event event) {
    Found found = judge(judgement, asker, digest);
    if (!judgement.policy().needsApproval() || found.allowing.isPresent()) {
      return Optional.empty();
    }
    return found
        .waiting
        .map(it -> view(it, judgement.key()))
        .or(() -> Optional.of(opening.digest(judgement, asker, digest, event)));
  }

  /**
   * Judges the signature again, uses up what it needs and records it. In one transaction, so that
   * parallel requests cannot outrun a rate or a window.
   */
  public Charge charge(Tables tables, Key key, Asker asker, byte[] digest, Event allowed) {
    Judgement judgement = judgement(tables, key);
    Found found = judge(judgement, asker, digest);
    Event event = allowed;
    if (judgement.policy().needsApproval()) {
      Standing standing = found.allowing.orElseThrow(() -> awaiting(key, "it is not yet approved"));
      tables.requests().count(standing.request().id(), 1);
      found.waiting.ifPresent(it -> tables.requests().end(it.request().id(), judgement.now()));
      event =
          event
              .approval(standing.request().id())
              .detail("approved by " + String.join(", ", standing.approvedBy()));
    }
    judgement.spend(asker);
    tables.audit().append(event);
    return new Charge(key.id(), judgement.takeSlot(), found.allowing.map(it -> it.request().id()));
  }

  public static Problem awaiting(Key key, String what) {
    return new Problem(
        ProblemType.AWAITING_APPROVAL,
        "the signature with %s waits for approval: %s".formatted(key.name(), what),
        "an approver at that party runs splitpen request approve ID");
  }

  private static Found judge(Judgement judgement, Asker asker, byte[] digest) {
    judgement.requireUnexpired();
    judgement.requireClient(asker);
    judgement.requireHours();
    judgement.requireRoom();
    return judgement.policy().needsApproval()
        ? find(judgement, asker, digest)
        : new Found(Optional.empty(), Optional.empty());
  }

  private static Found find(Judgement judgement, Asker asker, byte[] digest) {
    Curve curve = Curve.named(judgement.key().curve()).orElseThrow();
    BigInteger number = Digests.number(curve, digest);
    // A digest's own approval comes before a window, which is kept for other digests.
    List<Standing> relevant =
        judgement
            .tables()
            .requests()
            .current(judgement.key().id(), asker.id(), judgement.now())
            .stream()
            .filter(it ->
                it.digest() == null
                    ? it.approved()
                    : number.equals(Digests.number(curve, HexFormat.of().parseHex(it.digest()))))
            .sorted(Comparator.comparing(Request::isWindow))
            .map(it -> Standing.of(judgement, it))
            .toList();
    for (Standing it : relevant) {
      Request request = it.request();
      if (it.state() == State.DENIED && !request.isWindow()) {
        throw judgement.refusal(
            Rule.APPROVALS,
            "%s denied request %s".formatted(request.deniedBy(), request.id()),
            "ask them why; this digest can be asked for again after "
                + request.expires().truncatedTo(ChronoUnit.SECONDS));
      }
    }
    return new Found(
        relevant.stream().filter(it -> it.state() == State.APPROVED).findFirst(),
        relevant.stream().filter(it -> it.state() == State.WAITING).findFirst());
  }

  private RequestView view(Standing standing, Key key) {
    return standing.view(store.identity().name(), key);
  }
}
