package org.splitpen.ceremony.planning;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.ceremony.plan.SigningShares;
import org.splitpen.ceremony.turn.Progress;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.generation.SharedKey;

/** The holders of a kit's keys, under the names that they gave themselves. */
final class KitHolders {
  private final Map<String, Identity> identities = new TreeMap<>();
  private final List<SharedKey> keys = new ArrayList<>();

  KitHolders(Kit kit, Progress progress) {
    kit.eachKey(
        "Reading the kit",
        progress,
        key -> {
          key.identities().forEach(it -> identities.putIfAbsent(it.fingerprint(), it));
          keys.add(key.commit().key());
        });
  }

  /** The one holder with this name or fingerprint, which was given to {@code option}. */
  Identity named(String wanted, String option) {
    Identity exact = identities.get(wanted.strip().toLowerCase(Locale.ROOT));
    if (exact != null) {
      return exact;
    }
    var found =
        identities.values().stream().filter(it -> Member.sameName(it.name(), wanted)).toList();
    if (found.size() == 1) {
      return found.getFirst();
    }
    if (found.isEmpty()) {
      String known =
          identities.values().stream()
              .map(Identity::name)
              .distinct()
              .sorted()
              .collect(Collectors.joining(", "));
      throw Problem.badRequest(
          "the kit has no backup from a holder called \"%s\"".formatted(wanted),
          known.isEmpty()
              ? "the kit has no keys; export a new one"
              : "give %s one of: %s".formatted(option, known));
    }
    throw Problem.badRequest(
        "%d holders in the kit are called \"%s\"".formatted(found.size(), wanted),
        "give %s the fingerprint, which splitpen peer list shows: %s"
            .formatted(
                option,
                found.stream().map(Identity::fingerprint).collect(Collectors.joining(" or "))));
  }

  /** Whether it holds any of these keys already. */
  boolean holdsAny(Identity party, List<SigningShares.Sharing> among) {
    var ids = among.stream().map(SigningShares.Sharing::id).collect(Collectors.toSet());
    return heldByAll(List.of(party)).stream().anyMatch(it -> ids.contains(it.id()));
  }

  /** The keys that all of these hold, with their indices in that order. */
  List<SigningShares.Sharing> heldByAll(List<Identity> holders) {
    var found = new ArrayList<SigningShares.Sharing>();
    for (SharedKey key : keys) {
      var named = key.proposal().holders().stream().map(Holder::fingerprint).toList();
      var indices = holders.stream().map(it -> named.indexOf(it.fingerprint()) + 1).toList();
      if (!indices.contains(0)) {
        found.add(SigningShares.Sharing.of(key, indices));
      }
    }
    return found;
  }
}
