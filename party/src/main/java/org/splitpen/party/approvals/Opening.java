package org.splitpen.party.approvals;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.NewWindow;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.policy.Asker;
import org.splitpen.party.policy.Judgement;
import org.splitpen.party.policy.Rule;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.policy.Request;
import org.springframework.stereotype.Component;

/** Opens requests, within the caller's transaction. */
@Component
public final class Opening {
  private final Store store;
  private final SecureRandom random;

  Opening(Store store, SecureRandom random) {
    this.store = store;
    this.random = random;
  }

  RequestView digest(Judgement judgement, Asker asker, byte[] digest, Event event) {
    requireMayAsk(judgement, asker);
    return open(judgement, asker, HexFormat.of().formatHex(digest), null, event);
  }

  /** Opens nothing where the policy has no approvals. The hours and the rate count only later. */
  public Optional<RequestView> window(
      Judgement judgement, Asker asker, NewWindow window, Event event) {
    requireMayAsk(judgement, asker);
    if (!judgement.policy().needsApproval()) {
      return Optional.empty();
    }
    judgement.spend(asker);
    return Optional.of(open(judgement, asker, null, window, event));
  }

  /** Fails if a request of this asker could never lead to a signature. */
  public static void requireMayAsk(Judgement judgement, Asker asker) {
    KeyAccess.requireEnabled(judgement.key());
    judgement.requireUnexpired();
    judgement.requireClient(asker);
    if (judgement.policy().needsApproval()) {
      requireApprovers(judgement, asker);
      requireFewWaiting(judgement, asker);
    }
  }

  private RequestView open(
      Judgement judgement,
      Asker asker,
      @Nullable String digest,
      @Nullable NewWindow window,
      Event event) {
    Tables tables = judgement.tables();
    Instant now = judgement.now().truncatedTo(ChronoUnit.MILLIS);
    var request =
        new Request(
            HexFormat.of().toHexDigits(random.nextLong(), 12),
            judgement.key().id(),
            asker.id(),
            asker.name(),
            digest,
            window == null ? null : window.seconds(),
            window == null ? null : window.reason(),
            window == null ? 1 : window.count(),
            0,
            now,
            now.plus(window == null ? Limits.APPROVAL_DEADLINE : Limits.WINDOW_WAIT),
            false,
            null);
    tables.requests().add(request);
    var standing = Standing.of(judgement, request);
    RequestView view = standing.view(store.identity().name(), judgement.key());
    String what = view.what() + (window == null ? "" : ": " + window.reason());
    tables
        .audit()
        .append(
            asker
                .in(standing.in(event, judgement.key()))
                .action("request.open")
                .detail(window == null ? view.waitingFor() : what));
    tables
        .alarms()
        .announce(
            "request.waiting",
            "%s asks to sign with %s, %s; %s"
                .formatted(asker.name(), view.keyName(), what, view.waitingFor()),
            Map.of("request", view));
    return view;
  }

  /** So that a tool does not wait 5 minutes for people who are gone. */
  private static void requireApprovers(Judgement judgement, Asker asker) {
    var rule = requireNonNull(judgement.policy().view().approvals());
    long able =
        rule.from().stream()
            .flatMap(name -> judgement.tables().clients().named(name).stream())
            .filter(it -> it.role() == Role.APPROVER && it.isEnrolled(judgement.now()))
            .filter(it -> !asker.is(it.id(), it.name()))
            .count();
    if (able < rule.need()) {
      throw judgement.refusal(
          Rule.APPROVALS,
          "it needs %d, and only %d of its approvers can answer %s"
              .formatted(rule.need(), able, asker.name()),
          "that party's administrator enrols the others again, or changes the policy");
    }
  }

  private static void requireFewWaiting(Judgement judgement, Asker asker) {
    long waiting =
        judgement
            .tables()
            .requests()
            .current(judgement.key().id(), asker.id(), judgement.now())
            .stream()
            .filter(it -> !it.approved() && it.deniedBy() == null)
            .count();
    if (waiting >= Limits.WAITING_REQUESTS) {
      throw judgement.refusal(
          Rule.APPROVALS,
          "%s has %d requests waiting, which is the limit".formatted(asker.name(), waiting),
          "ask for a window with splitpen request open, once some are answered");
    }
  }
}
