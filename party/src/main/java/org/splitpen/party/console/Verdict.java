package org.splitpen.party.console;

import static org.splitpen.party.console.Wording.capital;
import static org.splitpen.party.console.Wording.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.profile.Profile;
import org.splitpen.api.status.Outlook;
import org.splitpen.api.status.Status;
import org.splitpen.store.keys.Key;

/** The answer to one of the first page's two questions. Keys that await deletion do not count. */
record Verdict(String question, Mark mark, String summary, List<Finding> findings) {
  private static final String SIGN = "Can we sign?";
  private static final String RECOVER = "Could we recover?";
  private static final int NAMES_SHOWN = 8;

  record Named(String name, String href) {}

  /** One cause, the first of the keys that it concerns, and how many more there are. */
  record Finding(List<Named> keys, int more, String reason, String next) {
    static Finding of(List<String> names, String reason, String next) {
      var shown =
          names.stream()
              .limit(NAMES_SHOWN)
              .map(name -> new Named(name, Wording.link("key", Map.of("name", name))))
              .toList();
      return new Finding(shown, names.size() - shown.size(), capital(reason), next);
    }
  }

  static Verdict signing(Status status, List<Key> keys, Function<Key, Health> health) {
    if (status.suspended() != null) {
      return new Verdict(
          SIGN,
          Mark.bad("No"),
          "This party was made again from a backup, and is suspended.",
          List.of(Finding.of(List.of(), "", "splitpen config confirm")));
    }
    if (keys.isEmpty()) {
      return withoutKeys(status);
    }
    var stopped = new LinkedHashMap<Health, List<String>>();
    int ready = 0;
    int approved = 0;
    for (Key key : keys) {
      Health found = health.apply(key);
      if (found.signs()) {
        ready++;
        approved += found.equals(Health.READY) ? 0 : 1;
      } else {
        stopped.computeIfAbsent(found, _ -> new ArrayList<>()).add(key.name());
      }
    }
    var findings =
        stopped.entrySet().stream()
            .sorted(
                Comparator.comparing(it -> it.getKey().mark().tone(), Comparator.reverseOrder()))
            .map(it -> Finding.of(it.getValue(), it.getKey().reason(), it.getKey().next()))
            .toList();
    String summary =
        status.role() == PartyRole.COSIGNER && ready > 0
            ? "%s can sign%s, as far as this cosigner knows. The coordinator has its own say."
                .formatted(share(ready, keys.size()), withApproval(approved, ready))
            : "%s can sign now%s."
                .formatted(share(ready, keys.size()), withApproval(approved, ready));
    return new Verdict(SIGN, markFor(ready, keys.size()), summary, findings);
  }

  private static String withApproval(int some, int all) {
    if (some == 0) {
      return "";
    }
    return some == all ? ", with approval" : ", %d of them with approval".formatted(some);
  }

  /** By the parties alone. */
  private static Verdict withoutKeys(Status status) {
    var troubles = new ArrayList<Health>();
    if (!status.hsm().available()) {
      troubles.add(Health.of(Outlook.State.NO_HSM, Profile.describe(status.role(), status.name())));
    }
    status.peers().forEach(peer -> Checkup.troubleWith(peer).ifPresent(troubles::add));
    if (status.peers().isEmpty()) {
      troubles.add(
          Health.down(
              "this party is not paired with another",
              "splitpen invite NAME --role coordinator at the cosigner, then splitpen pair INVITATION at the coordinator"));
    }
    if (!troubles.isEmpty()) {
      return new Verdict(
          SIGN,
          troubles.size() < status.peers().size() && status.hsm().available()
              ? Mark.warn("In part")
              : Mark.bad("No"),
          "A signature needs both parties.",
          troubles.stream().map(it -> Finding.of(List.of(), it.reason(), it.next())).toList());
    }
    return switch (status.clientRole()) {
      case APPROVER, COORDINATOR ->
          plain(
              SIGN,
              "The parties are up",
              "Your role does not see keys, which may have reasons of their own not to sign.");
      case SIGNER ->
          plain(SIGN, "No keys yet", "The parties are up, but no key is granted to you.");
      case ADMIN, AUDITOR ->
          new Verdict(
              SIGN,
              Mark.plain("No keys yet"),
              "The parties are up.",
              List.of(Finding.of(List.of(), "", "splitpen key create KEY, at the coordinator")));
    };
  }

  static Verdict recovery(Status status, List<Key> keys, boolean ownShareOnly) {
    if (status.clientRole() == Role.APPROVER) {
      return plain(RECOVER, "Not shown to you", "An administrator or an auditor can see this.");
    }
    if (keys.isEmpty()) {
      return plain(RECOVER, "Nothing to recover", "There are no keys to lose yet.");
    }
    if (status.clientRole() == Role.SIGNER) {
      return byBackupsAlone(keys);
    }
    int safe = keys.size() - status.unrecoverable().stream().mapToInt(it -> it.keys().size()).sum();
    if (safe >= keys.size() && ownShareOnly) {
      return plain(
          RECOVER,
          "This party, yes",
          "The other party has a committee of its own. Only its console knows whether those sheets were proven lately.");
    }
    return new Verdict(
        RECOVER,
        markFor(safe, keys.size()),
        safe >= keys.size()
            ? "%s backed up and in a kit, and enough sheets were proven lately."
                .formatted(share(safe, keys.size()) + (safe == 1 ? " is" : " are"))
            : "%s known to be recoverable."
                .formatted(share(safe, keys.size()) + (safe > 1 ? " are" : " is")),
        status.unrecoverable().stream()
            .map(it -> Finding.of(it.keys(), it.reason(), it.next()))
            .toList());
  }

  /** A signer is told of backups, but not of kits or sheets. */
  private static Verdict byBackupsAlone(List<Key> keys) {
    List<String> bare = keys.stream().filter(it -> !it.isBackedUp()).map(Key::name).toList();
    if (bare.isEmpty()) {
      return plain(
          RECOVER,
          "Backed up",
          "An administrator or an auditor can see whether the kit and the sheets are in order too.");
    }
    return new Verdict(
        RECOVER,
        markFor(keys.size() - bare.size(), keys.size()),
        "A key without a backup is lost if either party is.",
        List.of(Finding.of(bare, "no backup", "tell an administrator")));
  }

  private static Verdict plain(String question, String words, String summary) {
    return new Verdict(question, Mark.plain(words), summary, List.of());
  }

  private static Mark markFor(int good, int all) {
    return good >= all ? Mark.good("Yes") : good > 0 ? Mark.warn("In part") : Mark.bad("No");
  }

  private static String share(int some, int all) {
    if (some <= 0) {
      return "No key";
    }
    if (some < all) {
      return "%d of %s".formatted(some, count(all, "key"));
    }
    return all == 1 ? "The one key" : all == 2 ? "Both keys" : "All " + count(all, "key");
  }
}
