package org.splitpen.cosigner.keys;

import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.access.Act;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;

/** The run that a coordinator's request names, and what that coordinator may have to do with it. */
record Asked(Store store, Act act, Run run) {
  String coordinator() {
    return act.caller().id();
  }

  /**
   * The proposal, if it is that of this run and the caller is, or has replaced, its coordinator.
   */
  Proposal checked(Proposal proposal) {
    requireCaller(proposal);
    if (!TwoPhase.runOf(proposal).equals(run)) {
      throw new Problem(ProblemType.OUT_OF_STEP, "the message is for another run", "try again");
    }
    return proposal;
  }

  void requireCaller(Proposal proposal) {
    if (!store
        .read(tables -> new Holders(store, tables).now(proposal))
        .getFirst()
        .equals(coordinator())) {
      throw new Problem(
          ProblemType.UNPINNED_HOLDER,
          "the run belongs to another coordinator",
          "pair the two parties again");
    }
    act.note(event -> event.key(run.key(), proposal.keyName()));
  }

  /** The caller's key, if this run made its current shares. */
  Key key() {
    return store.read(tables -> {
      KeyAccess.visible(tables, act, run.key());
      return KeyAccess.requireRun(tables, run);
    });
  }

  Commit commit() {
    Run current = key().run();
    return store.read(tables -> Stored.commit(tables, current)).orElseThrow();
  }
}
