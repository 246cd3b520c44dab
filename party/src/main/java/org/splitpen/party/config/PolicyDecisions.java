package org.splitpen.party.config;

import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigItem;
import org.splitpen.party.policy.Policies;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.policy.TrustedClients;

/** The policies and trusted clients of a file. None replaces what was decided here. */
record PolicyDecisions(Policies policies, Event event) {
  static void requireSound(ConfigFile.PolicyEntry entry, PartyRole role) {
    try {
      Policies.requireSound(entry.rules(), role);
    } catch (Problem e) {
      throw Problem.badRequest(
          "the file's policy of %s cannot be used: %s".formatted(entry.keyName(), e.detail()),
          "do not trust the file: no party exports such a policy");
    }
  }

  Decision trust(Tables tables, ConfigFile.TrustedEntry entry) {
    String id = entry.identity().fingerprint();
    var about = new Decision.About(ConfigItem.Kind.TRUST, entry.name(), id);
    Optional<String> knownAs = tables.trusted().find(id).map(TrustedClients.Trusted::name);
    if (knownAs.isPresent()) {
      return knownAs.get().equals(entry.name())
          ? about.unchanged(null)
          : about.skip("its key is trusted here as " + knownAs.get());
    }
    if (tables.trusted().wasEnded(id)) {
      return about.skip("it has been untrusted here; splitpen client trust brings it back");
    }
    if (tables.trusted().named(entry.name()).isPresent()) {
      return about.skip("this party trusts another key by that name");
    }
    return about.add(
        null,
        later -> {
          later.trusted().add(entry.name(), entry.identity());
          later
              .audit()
              .append(
                  event
                      .action("client.trust")
                      .client(entry.name())
                      .detail("%s, with the key %s".formatted(entry.name(), id)));
        });
  }

  /** It is set even if it names clients that are not here: without it, the key has no rules. */
  Decision policy(Tables tables, ConfigFile.PolicyEntry entry) {
    var about = new Decision.About(ConfigItem.Kind.POLICY, entry.keyName(), entry.key());
    Optional<Key> key = tables.keys().find(entry.key());
    if (key.isEmpty()) {
      return about.skip("the key is not here; apply the file again before you enable it");
    }
    if (tables.policies().rules(entry.key()).isEmpty()) {
      return about.add(
          String.join("; ", entry.rules().lines()),
          later -> policies.set(later, key.get(), entry.rules(), event));
    }
    return policies.view(tables, entry.key()).equals(entry.rules())
        ? about.unchanged(null)
        : about.skip("another one has been set here; splitpen policy set changes that");
  }
}
