package org.splitpen.party.approvals;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.RequestView.State;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Policies;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.splitpen.store.keys.Key;
import org.splitpen.store.policy.Request;
import org.splitpen.store.policy.RequestRows;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** What people do with requests. Each method checks who is asking, and records what it changes. */
@Component
public final class Requests {
  private static final int ENDED_SHOWN = 200;
  private static final Duration KEPT = Duration.ofDays(1);

  /**
   * Outlasts each copy that a waiting client signs, even by a fast clock: none can be kept for
   * later.
   */
  private static final Duration DENIAL =
      Limits.APPROVAL_DEADLINE.plus(Judgement.FRESHNESS.multipliedBy(2));

  private final Store store;
  private final Policies policies;
  private final Pins pins;

  Requests(Store store, Policies policies, Pins pins) {
    this.store = store;
    this.policies = policies;
    this.pins = pins;
  }

  /** The waiting requests that the caller may see or, with {@code all}, the recent others too. */
  public List<RequestView> list(Act act, boolean all) {
    return list(act, all, _ -> true);
  }

  List<RequestView> list(Act act, boolean all, Predicate<Request> wanted) {
    return store.read(tables -> {
      Instant now = Instant.now();
      var found = new ArrayList<>(tables.requests().current(now));
      if (all) {
        found.addAll(tables.requests().latestEnded(now, ENDED_SHOWN));
      }
      var judgements = new HashMap<String, Judgement>();
      var views = new ArrayList<RequestView>();
      for (Request request : found.stream().filter(wanted).toList()) {
        Judgement judgement = judgements.computeIfAbsent(request.keyId(), _ -> of(tables, request));
        var standing = Standing.of(judgement, request);
        if ((all || standing.state() == State.WAITING)
            && maySee(act.caller(), standing, judgement.key())) {
          views.add(standing.view(store.identity().name(), judgement.key()));
        }
      }
      return views;
    });
  }

  /** An approver who has a PIN ({@code act.caller().pinHash()}) must give it. */
  public RequestView approve(Act act, String id, @Nullable String pin) {
    pins.check(act.caller(), pin);
    Client approver = act.caller();
    return answer(
        act,
        id,
        (judgement, standing) -> {
          Request request = standing.request();
          if (approver.role() != Role.APPROVER
              || new Asker(request.clientId(), request.client(), null)
                  .is(approver.id(), approver.name())) {
            throw new Problem(
                ProblemType.NOT_AN_APPROVER,
                "nobody approves their own request, and only approvers approve",
                "ask another of the policy's approvers");
          }
          if (standing.approvedBy().contains(approver.name())) {
            requireState(standing, State.WAITING, State.APPROVED, State.USED);
            return;
          }
          requireState(standing, State.WAITING);
          RequestRows rows = judgement.tables().requests();
          rows.addApproval(id, approver.id());
          int agreed = standing.approvedBy().size() + 1;
          if (agreed >= standing.rule().need()) {
            rows.approve(id, judgement.now().plus(lifeOf(request)));
          }
          record(judgement, act, "%d of %d".formatted(agreed, standing.rule().need()));
        });
  }

  /** One no is enough. It also closes a window that is open. */
  public RequestView deny(Act act, String id, @Nullable String reason) {
    String why =
        reason == null || reason.isBlank()
            ? "no reason was given"
            : Names.checked("the reason", reason, Limits.REASON_BYTES);
    return answer(
        act,
        id,
        (judgement, standing) -> {
          if (standing.state() == State.DENIED) {
            return;
          }
          requireState(standing, State.WAITING, State.APPROVED);
          Instant until = judgement.now().plus(DENIAL);
          judgement.tables().requests().deny(id, act.caller().name(), until);
          record(judgement, act, why);
        });
  }

  private RequestView answer(Act act, String id, BiConsumer<Judgement, Standing> change) {
    return act.write(tables -> {
      Request request = tables.requests().find(id).orElseThrow(Requests::unknown);
      Judgement judgement = of(tables, request);
      var standing = Standing.of(judgement, request);
      act.note(event -> standing.in(event, judgement.key()));
      if (!maySee(act.caller(), standing, judgement.key())) {
        throw unknown();
      }
      change.accept(judgement, standing);
      return Standing.of(judgement, tables.requests().find(id).orElseThrow())
          .view(store.identity().name(), judgement.key());
    });
  }

  private static void record(Judgement judgement, Act act, String detail) {
    judgement.tables().audit().append(act.event().detail(detail));
  }

  private Judgement of(Tables tables, Request request) {
    return Judgement.of(policies, tables, KeyAccess.existing(tables, request.keyId()));
  }

  private static Duration lifeOf(Request request) {
    Integer seconds = request.seconds();
    return seconds == null ? Limits.APPROVAL_DEADLINE : Duration.ofSeconds(seconds);
  }

  private static boolean maySee(Client caller, Standing standing, Key key) {
    return switch (caller.role()) {
      case ADMIN -> true;
      case APPROVER -> standing.rule().from().contains(caller.name());
      case SIGNER -> standing.request().clientId().equals(caller.id());
      case COORDINATOR -> key.holders().getFirst().equals(caller.id());
      case AUDITOR -> false;
    };
  }

  private static void requireState(Standing standing, State... open) {
    if (!List.of(open).contains(standing.state())) {
      String state =
          switch (standing.state()) {
            case DENIED -> "was denied by " + standing.request().deniedBy();
            case USED -> "has had its signatures";
            case ENDED -> "has ended";
            case WAITING, APPROVED -> "already has its approvals";
          };
      throw new Problem(
          ProblemType.REQUEST_CLOSED,
          "request %s %s".formatted(standing.request().id(), state),
          "splitpen request list shows what still waits");
    }
  }

  private static Problem unknown() {
    return new Problem(
        ProblemType.UNKNOWN_REQUEST,
        "this party has no such request, or no policy sends it to this client",
        "see splitpen request list; each party has its own requests and approvers");
  }

  /** The audit log keeps what became of them. */
  @Scheduled(fixedDelay = 10, initialDelay = 10, timeUnit = TimeUnit.MINUTES)
  void forgetOld() {
    Instant before = Instant.now().minus(KEPT);
    if (store.read(tables -> tables.requests().hasEndedBefore(before))) {
      store.change(tables -> tables.requests().forgetEndedBefore(before));
    }
  }
}
