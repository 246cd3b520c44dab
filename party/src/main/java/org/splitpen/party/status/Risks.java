package org.splitpen.party.status;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.drills.Readiness;
import org.splitpen.api.status.Status;
import org.splitpen.party.drills.RecentProofs;
import org.splitpen.store.Tables;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.keys.Key;

/** Why keys could not be recovered today, were a party lost. */
final class Risks {
  private record Cause(String reason, String next) {}

  private Risks() {}

  static List<Status.Risk> of(Tables tables, List<Key> keys, Optional<Problem> kitDir) {
    List<PinnedCommittee> committees = tables.committees().all();
    var unproven = unproven(tables, committees);
    var risks = new LinkedHashMap<Cause, List<String>>();
    for (Key key : keys) {
      causeOf(key, committees, kitDir)
          .or(() ->
              unproven.entrySet().stream()
                  .filter(it -> serves(it.getKey(), key))
                  .map(Map.Entry::getValue)
                  .findFirst())
          .ifPresent(cause -> risks.computeIfAbsent(cause, _ -> new ArrayList<>()).add(key.name()));
    }
    return risks.entrySet().stream()
        .map(it -> new Status.Risk(it.getValue(), it.getKey().reason, it.getKey().next))
        .toList();
  }

  private static Optional<Cause> causeOf(
      Key key, List<PinnedCommittee> committees, Optional<Problem> kitDir) {
    if (!key.isBackedUp()) {
      return Optional.of(withoutBackup(key, committees));
    }
    if (!key.sharing().recoveryKeys().stream()
        .allMatch(
            it -> committees.stream().anyMatch(committee -> committee.hasKey(key.curve(), it)))) {
      return Optional.of(
          new Cause(
              "backed up to a committee that has not been added here, so no refresh or kit can be made",
              "splitpen committee add FILE"));
    }
    if (!key.sharing().exported()) {
      return Optional.of(
          kitDir
              .map(it -> new Cause("kit-dir is not up to date: " + it.detail(), it.next()))
              .orElse(
                  new Cause(
                      "no kit exported here holds the current shares, which are lost if both parties are",
                      "splitpen kit export --out KIT, and keep it elsewhere")));
    }
    return Optional.empty();
  }

  /** A peer's committee is left to the peer, whose drills its custodians answer. */
  private static Map<PinnedCommittee, Cause> unproven(
      Tables tables, List<PinnedCommittee> committees) {
    var causes = new LinkedHashMap<PinnedCommittee, Cause>();
    for (PinnedCommittee committee : committees) {
      Readiness sheets = RecentProofs.readiness(tables, committee);
      if (committee.own() && sheets.spare() < 0) {
        causes.put(
            committee,
            new Cause(
                "too few sheets of the committee %s are known to exist: %s"
                    .formatted(committee.name(), sheets.describe()),
                "splitpen committee drill"));
      }
    }
    return causes;
  }

  /** Whether the other share of some key is backed up to the other party's own committee. */
  static boolean leaveSomeToPeer(Tables tables, List<Key> keys) {
    return tables.committees().all().stream()
        .anyMatch(it -> !it.own() && keys.stream().anyMatch(key -> serves(it, key)));
  }

  private static boolean serves(PinnedCommittee committee, Key key) {
    return key.sharing().recoveryKeys().stream().anyMatch(it -> committee.hasKey(key.curve(), it));
  }

  private static Cause withoutBackup(Key key, List<PinnedCommittee> committees) {
    long own = committees.stream().filter(it -> it.own() && it.serves(key.curve())).count();
    if (own == 0) {
      return new Cause(
          "no backup, since no committee for %s has been added here".formatted(key.curve()),
          "splitpen committee add FILE, at both parties");
    }
    if (own > 1) {
      return new Cause(
          "no backup, since there are several committees for %s".formatted(key.curve()),
          "splitpen key refresh KEY --committee NAME, at the coordinator");
    }
    return new Cause(
        "no backup yet, since the other party has not added the committee or has not been in touch",
        "splitpen committee add FILE, at the other party; the backups then follow by themselves");
  }
}
