package org.splitpen.store.setup;

import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.sealing.Run;

/**
 * A move carries each key's current share alone. Other holders keep this party's shares of later
 * runs too, and those open only in the old HSM, so there must be none that could still count.
 */
final class Settled {
  private static final String CATCH_UP = "let it run with its peers for a minute";

  private Settled() {}

  static void require(Store store) {
    store.requireConfirmed();
    Optional<Runs.Joined> undecided =
        store.read(
            tables -> tables.runs().unfinished().stream().findAny().flatMap(tables.runs()::joined));
    if (undecided.isPresent()) {
      throw unsettled(
          "the key %s is being made or refreshed".formatted(undecided.get().name()), CATCH_UP);
    }
    for (Run run : store.shares().all()) {
      Optional<Key> key = store.read(tables -> tables.keys().find(run.key()));
      if (key.isPresent() && run.isAbove(key.get().run())) {
        throw unsettled(
            "the HSM has a later share of the key %s than the one in use"
                .formatted(key.get().name()),
            CATCH_UP + "; if this stays, run splitpen key refresh");
      }
      if (key.isEmpty() && store.read(tables -> isUnknown(tables, run))) {
        throw unsettled(
            "the HSM has a share of a key that the database does not know",
            CATCH_UP + "; if no peer has the key, destroy the object " + store.labels().share(run));
      }
    }
  }

  // A generation that was given up leaves its sealing key for good. One that a restored database
  // has only as joined may have committed since.
  private static boolean isUnknown(Tables tables, Run run) {
    return !tables.runs().state(run).equals(Optional.of(Runs.State.ABORTED))
        && !tables.deletions().isGone(run.key());
  }

  private static Problem unsettled(String detail, String next) {
    return new Problem(ProblemType.OUT_OF_STEP, "the party cannot move yet: " + detail, next);
  }
}
