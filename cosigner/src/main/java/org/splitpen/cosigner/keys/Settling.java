package org.splitpen.cosigner.keys;

import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.commit.Ledger;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.StaleKits;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Abort;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** The cosigner's side of deciding a run (docs/protocol.md, section 2.3). */
@Component
final class Settling {
  private static final byte[] NOTHING = {};

  private final Store store;
  private final TwoPhase twoPhase;
  private final Ledger ledger;

  Settling(Store store, TwoPhase twoPhase, Ledger ledger) {
    this.store = store;
    this.twoPhase = twoPhase;
    this.ledger = ledger;
  }

  byte[] highest(Asked asked) {
    Key key = store.read(tables -> KeyAccess.visible(tables, asked.act(), asked.run().key()));
    Run highest = twoPhase.highest(key.id()).orElseThrow();
    return new Writer().u32(highest.epoch()).u32(highest.attempt()).finish();
  }

  byte[] commit(Asked asked, byte[] message) throws ProtocolFailure {
    Commit commit = Commit.decode(message);
    asked.checked(commit.proposal());
    StaleKits.watching(store, () -> twoPhase.take(commit, asked.act().event()));
    return NOTHING;
  }

  byte[] abort(Asked asked, byte[] message) throws ProtocolFailure {
    // A run that never came as far as PENDING has nothing to give up.
    Optional<Prepared> own = store.read(tables -> Stored.prepared(tables, asked.run()));
    if (own.isPresent()) {
      Proposal proposal = asked.checked(own.get().proposal());
      if (!Abort.decode(message, proposal.holder(Holder.COORDINATOR)).covers(own.get())
          || !twoPhase.abort(asked.run())) {
        throw new Problem(
            ProblemType.OUT_OF_STEP,
            "the abort is for another run, or this one is committed",
            "ask for the commit");
      }
    }
    return NOTHING;
  }

  byte[] show(Asked asked) {
    Optional<Commit> commit = ledger.read(rows -> rows.newestCommit(asked.run().key()));
    commit.ifPresent(it -> asked.requireCaller(it.proposal()));
    return commit.map(Commit::encode).orElse(NOTHING);
  }
}
