package org.splitpen.party.keys;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.profile.Profile;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.commit.Vault;
import org.splitpen.party.links.LinkTable;
import org.splitpen.party.protocols.SealedMaterial;
import org.splitpen.party.protocols.StoredState;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.protocol.link.ShareSource;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This holder's shares, unsealed for the one step that needs them. */
@Component
public final class Shares implements Vault {
  private static final Logger log = LoggerFactory.getLogger(Shares.class);

  private final Store store;
  private final SecureRandom random;
  private final MemoryBudget batches;
  private final WarmUp warmUp;

  /** A key's sharing among those who hold it now, and our part in it. */
  public record Current(SharedKey key, int index, ShareSource share) {}

  Shares(Store store, SecureRandom random, WarmUp warmUp) {
    this.warmUp = warmUp;
    this.store = store;
    this.random = random;
    this.batches = MemoryBudget.of(LinkTable.halfOfPoolMemory(store));
  }

  public Current current(Key key) {
    Offerings.load(key.protocol(), Offerings.curve(key.curve()));
    return store.read(tables -> {
      var holders = new Holders(store, tables);
      Commit commit = Stored.commit(tables, key.run()).orElseThrow();
      int index = holders.ownIndex(key.holders());
      byte[] sealed = Stored.sealedShare(tables, key, commit, index);
      return new Current(
          commit.key().heldBy(holders.of(key.holders())),
          index,
          () -> unsealCurrent(commit, index, sealed));
    });
  }

  /** What a link to or from the cosigner with this fingerprint needs. */
  public LinkContext linkContext(Key key, String cosigner) {
    warmUp.close();
    Current current = current(key);
    return context(current.key, key.holders(), cosigner, current.share);
  }

  /** The same for a run that is not yet committed, whose material is to be made. */
  public LinkContext linkContext(Prepared own, String cosigner) {
    return context(
        own.key(),
        Holders.namedIn(own.proposal()),
        cosigner,
        () -> unseal(own.key(), own.index(), own.sealedShare()));
  }

  private LinkContext context(
      SharedKey key, List<String> holders, String cosigner, ShareSource share) {
    Run run = TwoPhase.runOf(key.proposal());
    String peer = cosigner.equals(store.identity().fingerprint()) ? holders.getFirst() : cosigner;
    var durable =
        new Durable(new SealedMaterial(store, run, peer), new StoredState(store, run.key()));
    return new LinkContext(key, holders.indexOf(cosigner) + 1, share, random, batches, durable);
  }

  @Override
  public Optional<Run> highest(String key) {
    return store.shares().highest(key);
  }

  @Override
  public void requireOpens(Commit commit) {
    Proposal proposal = commit.proposal();
    int index = Holders.namedIn(proposal).indexOf(store.identity().fingerprint()) + 1;
    if (index == 0
        && proposal.holders().size() > 2
        && store.read(tables -> tables.keys().find(proposal.keyId().hex())).isEmpty()) {
      // No alarm: the helpers of a repair pin the new machine before it has a share.
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "%s has no share of the key %s yet"
              .formatted(store.identity().name(), proposal.keyName()),
          "finish the repair or the restore");
    }
    if (index == 0) {
      throw new Problem(
          ProblemType.STALE_KIT,
          "%s has no share of the key %s at epoch %d: it was restored from a kit that is older, or from none"
              .formatted(
                  Profile.describe(store.config().role(), store.identity().name()),
                  proposal.keyName(),
                  proposal.epoch()),
          "export a new kit at the other party, and restore from that");
    }
    unseal(commit.key(), index, commit.sealedShareOf(index)).close();
  }

  @Override
  public void destroyBelow(Run run) {
    store.shares().destroyBelow(List.of(run));
  }

  /** Finishes what a crash left undone between storing a switch and destroying the old share. */
  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
  void destroyOld() {
    try {
      store
          .shares()
          .destroyBelow(store.read(tables -> tables.keys().all()).stream().map(Key::run).toList());
    } catch (Problem e) {
      log.warn("cannot look for old shares to destroy: {}", e.detail());
    }
  }

  private SecretScalar unsealCurrent(Commit commit, int index, byte[] sealed) {
    try {
      return unseal(commit.key(), index, sealed);
    } catch (Problem e) {
      // A refresh may have destroyed it a moment ago, and then the caller tries the new epoch.
      store.read(tables -> KeyAccess.requireRun(tables, TwoPhase.runOf(commit.proposal())));
      throw e;
    }
  }

  private SecretScalar unseal(SharedKey key, int index, byte[] sealed) {
    Proposal proposal = key.proposal();
    SecretScalar share =
        store
            .shares()
            .unseal(
                TwoPhase.runOf(proposal),
                sealed,
                bytes -> SecretScalar.importFrom(proposal.curve(), bytes));
    try {
      key.checkShare(index, share);
      return share;
    } catch (RuntimeException e) {
      share.close();
      throw e;
    }
  }
}
