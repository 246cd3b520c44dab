package org.splitpen.party.policy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.api.Json;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/**
 * The keys' policies. The database is asked each time, so a change holds from the next signature.
 */
@Component
public final class Policies {
  private record Parsed(String rules, Policy policy) {}

  private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();
  private final Store store;

  Policies(Store store) {
    this.store = store;
  }

  public Policy of(Tables tables, String keyId) {
    Optional<String> rules = tables.policies().rules(keyId);
    if (rules.isEmpty()) {
      return Policy.NONE;
    }
    Parsed known = parsed.get(keyId);
    if (known == null || !known.rules.equals(rules.get())) {
      known =
          new Parsed(rules.get(), new Policy(Json.MAPPER.readValue(rules.get(), PolicyView.class)));
      parsed.put(keyId, known);
    }
    return known.policy;
  }

  public PolicyView view(Tables tables, String keyId) {
    return of(tables, keyId).view();
  }

  /** Fails unless a policy file could have given these rules, were all its names known. */
  public static void requireSound(PolicyView rules, PartyRole role) {
    if (!PolicyFile.read(String.join("\n", rules.lines()), Roster.named(rules, role))
        .equals(rules)) {
      throw Problem.badRequest("the rules are not as policy set stores them", "set them again");
    }
  }

  /** Changes and records the policy. Approvals given under another rule for them are void. */
  public void set(Tables tables, Key key, PolicyView rules, Event event) {
    Rate rate = new Policy(rules).rate();
    PolicyView before =
        tables
            .policies()
            .rules(key.id())
            .map(it -> Json.MAPPER.readValue(it, PolicyView.class))
            .orElse(PolicyView.NONE);
    if (!Objects.equals(before.approvals(), rules.approvals())) {
      tables.requests().dropApprovals(key.id());
    }
    tables.policies().put(key.id(), rules);
    tables.rates().fit(key.id(), rate == null ? 0 : rate.count(), Instant.now());
    List<String> lines = rules.lines();
    String text = lines.isEmpty() ? "no rules" : String.join("; ", lines);
    // A long policy takes several records, so that the log has all of it.
    for (String part : Names.inLines(text)) {
      tables.audit().append(event.action("policy.set").key(key.id(), key.name()).detail(part));
    }
  }

  public Problem refusal(Key key, Rule rule, String reason, String next) {
    return new Problem(
        ProblemType.POLICY_REFUSED,
        "the policy of the key %s at %s refuses by its rule \"%s\": %s"
            .formatted(
                key.name(),
                Profile.describe(store.config().role(), store.identity().name()),
                rule,
                reason),
        next);
  }
}
