package org.splitpen.party.keys;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.commit.Ledger;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.committees.CommitteePins;
import org.splitpen.party.peers.Faults;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.peers.Peer;
import org.splitpen.store.sealing.Run;

/** A run's records, with the pins and names that each step needs, and its audit trail. */
record RunRows(Tables tables, Holders holders) implements Ledger.Rows {
  @Override
  public Optional<Run> current(String key) {
    return tables.keys().find(key).map(Key::run);
  }

  @Override
  public Optional<Run> highest(String key) {
    return tables.runs().highest(key);
  }

  @Override
  public Optional<Runs.State> state(Run run) {
    return tables.runs().state(run);
  }

  @Override
  public List<Run> unfinished(String key) {
    return tables.runs().unfinished(key);
  }

  @Override
  public Optional<Commit> newestCommit(String key) {
    return tables.runs().newestCommitted(key).flatMap(run -> Stored.commit(tables, run));
  }

  @Override
  public void join(Proposal proposal) {
    requireAllowed(proposal);
    if (tables.runs().countSealed(holders.peerIn(proposal), Runs.State.PENDING)
        >= Holding.MOST_PENDING) {
      throw new Problem(
          ProblemType.OVERLOADED,
          "%d runs are undecided, which is the limit".formatted(Holding.MOST_PENDING),
          "try again once the coordinator has settled them");
    }
    tables.runs().join(TwoPhase.runOf(proposal), proposal.keyName(), holders.peerIn(proposal));
  }

  @Override
  public void pend(Prepared own, BackupSet backups) {
    Run run = TwoPhase.runOf(own.proposal());
    requireAllowed(own.proposal());
    tables.runs().setState(run, Runs.State.PENDING);
    tables.runs().setPrepared(run, own.encode());
    backups.keep(tables, run);
  }

  @Override
  public void decide(Commit commit) {
    Run run = TwoPhase.runOf(commit.proposal());
    tables.runs().setState(run, Runs.State.COMMITTED);
    tables.runs().setCommit(run, commit.encode());
  }

  @Override
  public void switchTo(Commit commit, boolean awaited, Event cause) {
    Proposal proposal = commit.proposal();
    Run run = TwoPhase.runOf(proposal);
    List<String> now = holders.now(proposal);
    holders.requirePinned(now);
    Optional<Key> before = tables.keys().find(run.key());
    if (before.isEmpty()) {
      KeyAccess.requireNotDeleted(tables, run.key());
      requireNameFree(proposal);
    }
    // A restored database may have forgotten the run.
    tables.runs().join(run, proposal.keyName(), holders.peerIn(proposal));
    tables.runs().setState(run, Runs.State.TAKEN);
    tables.runs().setCommit(run, commit.encode());
    tables.backups().dropBelow(run);
    tables.protocolStates().dropMaterialBelow(run);
    // A holder that was behind does not know what has happened to the key, and so has no state.
    if (awaited && run.epoch() == 1) {
      Offerings.type(proposal.protocol())
          .stateRules()
          .ifPresent(rules -> tables.protocolStates().setState(run.key(), rules.initial()));
    }
    Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    var sharing =
        new Key.Sharing(
            time,
            tables.backups().recoveryKeysOf(run),
            false,
            !now.equals(Holders.namedIn(proposal)));
    tables
        .keys()
        .put(
            new Key(
                run,
                proposal.keyName(),
                proposal.curve().id(),
                proposal.protocol(),
                HexFormat.of().formatHex(commit.publicKey().encode()),
                proposal.ckaId(),
                proposal.imported(),
                now,
                before.map(Key::enabled).orElse(awaited),
                time,
                null,
                sharing),
            null);
    String origin = proposal.imported() ? "key.import" : "key.create";
    String action = before.isEmpty() ? origin : "key.refresh";
    tables
        .audit()
        .append(
            cause
                .action(awaited ? action : "key.catch-up")
                .key(run.key(), proposal.keyName())
                .detail(
                    "epoch "
                        + run.epoch()
                        + before
                            .filter(it -> !it.protocol().equals(proposal.protocol()))
                            .map(_ -> ", moved to " + proposal.protocol())
                            .orElse("")
                        + backedUpTo(proposal, sharing)
                        + (proposal.imported() && !awaited ? ", imported" : "")));
    if (before.filter(Key::isBackedUp).isPresent() && proposal.committees().isEmpty()) {
      tables
          .alarms()
          .raise(
              "a late commit has left the key %s without a backup".formatted(proposal.keyName()));
    }
    if (!awaited) {
      String what =
          before.isEmpty()
              ? "the key %s from its peer; it stays disabled until splitpen key enable"
                  .formatted(proposal.keyName())
              : "epoch %d of the key %s from its peer".formatted(run.epoch(), proposal.keyName());
      tables
          .alarms()
          .raise("this party was behind, as after a restored database, and took " + what);
    }
  }

  @Override
  public void abort(Run run) {
    Runs.Joined joined = tables.runs().joined(run).orElseThrow();
    tables.runs().setState(run, Runs.State.ABORTED);
    tables
        .audit()
        .append(
            Event.of(Event.PARTY, "key.abort")
                .key(run.key(), joined.name())
                .detail(run.toString()));
    if (tables.runs().countSealed(joined.peer(), Runs.State.ABORTED) >= Holding.MOST_PENDING) {
      tables
          .alarms()
          .raise(
              "%d or more runs with %s were aborted, and each has left a key in the HSM"
                  .formatted(
                      Holding.MOST_PENDING,
                      tables.peers().find(joined.peer()).orElseThrow().describe()));
    }
  }

  private String backedUpTo(Proposal proposal, Key.Sharing sharing) {
    return sharing.recoveryKeys().isEmpty()
        ? ""
        : ", backed up to "
            + tables
                .committees()
                .withKey(
                    proposal.curve().id(),
                    sharing.recoveryKeys().get(holders.ownIndex(proposal) - 1))
                .map(PinnedCommittee::name)
                .orElse("a committee that is not added here");
  }

  private void requireAllowed(Proposal proposal) {
    holders.requirePinned(Holders.namedIn(proposal));
    Holders.namedIn(proposal).stream()
        .filter(it -> tables.peers().find(it).filter(Peer::isFellow).isPresent())
        .forEach(fellow -> Faults.welcome(tables, fellow));
    CommitteePins.require(
        tables, proposal.curve(), proposal.committees(), holders.ownIndex(proposal));
    Optional<Key> key = tables.keys().find(proposal.keyId().hex());
    // Otherwise a coordinator could quietly make every kit useless.
    if (key.filter(Key::isBackedUp).isPresent() && proposal.committees().isEmpty()) {
      throw new Problem(
          ProblemType.UNPINNED_COMMITTEE,
          "the key %s is backed up, and this refresh would leave it without a backup"
              .formatted(proposal.keyName()),
          "run splitpen committee add at every holder");
    }
    if (key.isEmpty()) {
      requireNameFree(proposal);
      if (tables.runs().reserves(proposal.keyName(), proposal.keyId().hex())) {
        throw Holding.nameTaken(proposal);
      }
      requireCkaIdFree(proposal);
    }
  }

  private void requireNameFree(Proposal proposal) {
    Key namesake = tables.keys().named(proposal.keyName()).orElse(null);
    if (namesake == null) {
      return;
    }
    throw namesake.deleteAt() == null
        ? Holding.nameTaken(proposal)
        : new Problem(
            ProblemType.NAME_TAKEN,
            "the key %s keeps its name until it is deleted at %s"
                .formatted(namesake.name(), namesake.deleteAt()),
            "choose another name, or take that key back with splitpen key enable");
  }

  /** Java refuses a whole token on which two keys share one. Each coordinator is its own token. */
  private void requireCkaIdFree(Proposal proposal) {
    String coordinator = Holders.namedIn(proposal).getFirst();
    Stream<String> undecided =
        tables.runs().unfinished().stream()
            .filter(run -> !run.key().equals(proposal.keyId().hex()))
            .flatMap(run -> Stored.prepared(tables, run).stream())
            .map(Prepared::proposal)
            .filter(other -> Holders.namedIn(other).getFirst().equals(coordinator))
            .map(Proposal::ckaId);
    if (tables.keys().hasCkaId(coordinator, proposal.ckaId())
        || undecided.anyMatch(proposal.ckaId()::equals)) {
      throw new Problem(
          ProblemType.CKA_ID_TAKEN,
          "another key has the CKA_ID " + proposal.ckaId(),
          "give another id, or none");
    }
  }
}
