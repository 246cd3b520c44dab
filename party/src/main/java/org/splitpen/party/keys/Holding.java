package org.splitpen.party.keys;

import java.security.SecureRandom;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.protocol.IdentitySigner;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** This holder's part in a run, up to its PREPARED (docs/protocol.md, section 2). */
@Component
public final class Holding {
  /** Undecided runs with one peer. Each has an object in the HSM. */
  public static final int MOST_PENDING = 64;

  private final Store store;
  private final Shares shares;
  private final TwoPhase twoPhase;
  private final SecureRandom random;

  Holding(Store store, Shares shares, TwoPhase twoPhase, SecureRandom random) {
    this.store = store;
    this.shares = shares;
    this.twoPhase = twoPhase;
    this.random = random;
  }

  /** Starts a generation, an import or a refresh. */
  public Generation join(Proposal proposal) throws OutOfStep {
    Offerings.requireOffered(proposal);
    Generation first = begin(proposal);
    try {
      twoPhase.join(proposal);
      return first;
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
  }

  /** Seals the share, and stores PENDING. The caller wipes the share. */
  public Prepared prepare(NewShare share, BackupSet backups) {
    Run run = TwoPhase.runOf(share.key().proposal());
    byte[] sealed = share.share().exportTo(bytes -> store.shares().seal(run, bytes));
    Prepared prepared = share.prepare(sealed, backups.encoded(), store.identityKey()::sign);
    twoPhase.pend(prepared, backups);
    return prepared;
  }

  public static Problem nameTaken(Proposal proposal) {
    return new Problem(
        ProblemType.NAME_TAKEN,
        "there is already a key named " + proposal.keyName(),
        "choose another name, or give --if-missing to keep that key");
  }

  private Generation begin(Proposal proposal) throws OutOfStep {
    IdentitySigner signer = store.identityKey()::sign;
    if (proposal.basis() == null) {
      return Generation.begin(
          proposal,
          store.read(tables -> new Holders(store, tables).ownIndex(Holders.namedIn(proposal))),
          signer,
          random);
    }
    Shares.Current current =
        shares.current(store.read(tables -> KeyAccess.existing(tables, proposal.keyId().hex())));
    return Generation.refresh(
        proposal, current.key(), current.index(), current.share(), signer, random);
  }
}
