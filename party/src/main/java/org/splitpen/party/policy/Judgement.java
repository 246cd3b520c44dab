package org.splitpen.party.policy;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.Times;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.splitpen.store.policy.RateSlots;

/** The rules of one key's policy that need no approver, at one moment of one transaction. */
public record Judgement(Policies policies, Tables tables, Key key, Policy policy, Instant now) {
  /** How far a signed request's time may be from this party's clock. */
  public static final Duration FRESHNESS = Duration.ofMinutes(2);

  private static final String ASK = "splitpen policy show, at that party, gives the rules";

  public static Judgement of(Policies policies, Tables tables, Key key) {
    return new Judgement(policies, tables, key, policies.of(tables, key.id()), Instant.now());
  }

  public void requireUnexpired() {
    Instant end = policy.view().expires();
    if (end != null && now.isAfter(end)) {
      throw refusal(
          Rule.EXPIRES, "it expired at " + end, "that party's administrator can set a later date");
    }
  }

  public void requireHours() {
    List<Hours> hours = policy.hours();
    if (!hours.isEmpty() && hours.stream().noneMatch(it -> it.contains(now))) {
      throw refusal(
          Rule.HOURS,
          hours.stream()
              .map(it -> "%s (it is %s there)".formatted(it, it.clockAt(now)))
              .collect(Collectors.joining(" or ", "it signs ", "")),
          "try again within those hours");
    }
  }

  /** A signed request's signature is checked beforehand, since it costs too much to repeat. */
  public void requireClient(Asker asker) {
    List<String> clients = policy.view().clients();
    if (clients == null) {
      return;
    }
    if (asker.equals(Asker.UNKNOWN)) {
      throw unsigned();
    }
    SignedRequest request = asker.request();
    if (request != null) {
      if (tables
          .trusted()
          .find(asker.id())
          .filter(it -> it.name().equals(asker.name()))
          .isEmpty()) {
        throw untrusted(asker.id());
      }
      requireFresh(asker, request);
    }
    if (!clients.contains(asker.name())) {
      throw refusal(Rule.CLIENTS, asker.name() + " is not among them", ASK);
    }
  }

  private void requireFresh(Asker asker, SignedRequest request) {
    if (Duration.between(request.time(), now).abs().compareTo(FRESHNESS) > 0) {
      throw refusal(
          Rule.CLIENTS,
          "the request of %s is stale: it was signed at %s, and it is %s here"
              .formatted(asker.name(), request.time(), now.truncatedTo(ChronoUnit.SECONDS)),
          "set both clocks; they may differ by " + Times.show(FRESHNESS));
    }
    if (tables.trusted().isBeforeHorizon(request)) {
      throw refusal(
          Rule.CLIENTS,
          "the request of %s may be spent: the clock here has gone back".formatted(asker.name()),
          "once both clocks are right, the cosigner's administrator runs splitpen client untrust, and trusts it again");
    }
    if (tables.trusted().isSpent(request)) {
      throw refusal(
          Rule.CLIENTS,
          "the request of %s is spent".formatted(asker.name()),
          "if an answer was lost, sign again; otherwise the request was replayed, and the coordinator is suspect");
    }
  }

  public void requireRoom() {
    Rate rate = policy.rate();
    if (rate == null) {
      return;
    }
    Optional<Instant> until = tables.rates().fullUntil(key.id(), rate.count(), rate.period(), now);
    if (until.isPresent()) {
      throw refusal(Rule.RATE, rate + " is used up", "try again after " + until.get());
    }
  }

  /** Counts a signature against the rate, if there is one. */
  public Optional<RateSlots.Slot> takeSlot() {
    return Optional.ofNullable(policy.rate())
        .map(rate -> tables.rates().take(key.id(), rate.period(), now));
  }

  /** Who signed this request, if the policy wants to know. */
  public Asker identify(@Nullable String signedRequest, SignedRequest.Subject subject) {
    if (!policy.namesClients()) {
      return Asker.UNKNOWN;
    }
    if (signedRequest == null) {
      throw unsigned();
    }
    SignedRequest request = SignedRequest.parse(signedRequest);
    var client =
        tables.trusted().find(request.client()).orElseThrow(() -> untrusted(request.client()));
    if (!request.isBy(client.identity(), subject)) {
      throw refusal(
          Rule.CLIENTS,
          "this is not what %s signed".formatted(client.name()),
          "the request was altered on its way, and the coordinator is suspect");
    }
    return new Asker(client.id(), client.name(), request);
  }

  /** Once the asker is let through, its request is good for nothing more. */
  public void spend(Asker asker) {
    // A request that no rule has checked may be spent already.
    if (asker.request() != null && policy.namesClients()) {
      tables.trusted().spend(asker.request());
    }
  }

  public Problem refusal(Rule rule, String reason, String next) {
    return policies.refusal(key, rule, reason, next);
  }

  private Problem unsigned() {
    return refusal(
        Rule.CLIENTS,
        "the request is not signed by its client",
        "sign with the splitpen command or the PKCS#11 module, which sign their requests");
  }

  private Problem untrusted(String fingerprint) {
    return refusal(
        Rule.CLIENTS,
        "the client with the fingerprint %s is not trusted".formatted(fingerprint),
        "the cosigner's administrator pins its identity file with splitpen client trust");
  }
}
