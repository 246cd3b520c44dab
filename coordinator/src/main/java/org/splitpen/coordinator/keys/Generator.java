package org.splitpen.coordinator.keys;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.Refresh;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.party.backups.BackupChecks;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.keys.Holding;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.NewShare;
import org.splitpen.protocol.generation.Offers;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.protocol.generation.Progress;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.Relay;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** Drives a generation, an import or a refresh to its commit (docs/protocol.md, section 2). */
@Component
final class Generator {
  static final Duration DEADLINE = Duration.ofSeconds(50);

  private final Set<String> namesInMaking = ConcurrentHashMap.newKeySet();
  private final Store store;
  private final Holding holding;
  private final Shares shares;
  private final BackupChecks backups;
  private final TwoPhase twoPhase;
  private final Settlement settlement;
  private final Cosigners cosigners;
  private final MaterialMaker material;
  private final Faults faults;

  Generator(
      Store store,
      Holding holding,
      Shares shares,
      BackupChecks backups,
      TwoPhase twoPhase,
      Settlement settlement,
      Cosigners cosigners,
      MaterialMaker material,
      Faults faults) {
    this.store = store;
    this.holding = holding;
    this.shares = shares;
    this.backups = backups;
    this.twoPhase = twoPhase;
    this.settlement = settlement;
    this.cosigners = cosigners;
    this.material = material;
    this.faults = faults;
  }

  Key generate(Proposal proposal, Event cause, Call call) {
    material.requireParts(proposal, call);
    return driveNew(proposal, fellows -> open(proposal, fellows), cause, call);
  }

  /** Takes an import as far as it goes without the importer. The caller closes the run. */
  OpenRun offer(Proposal proposal, Call call) {
    material.requireParts(proposal, call);
    return open(proposal, new RemoteFellows(store, cosigners, faults, call));
  }

  /** Takes an import on, once the importer has dealt. */
  Key finish(OpenRun run, Event cause, Call call) {
    return driveNew(run.proposal(), _ -> run, cause, call);
  }

  /** Signing goes on at the old epoch until the commit is taken. */
  Key refresh(Key key, List<Point> committees, Refresh order, Event cause, Call call) {
    String protocol = material.protocolAfter(key, order, call);
    SharedKey current = shares.current(key).key();
    return drive(
        key.id(),
        fellows -> {
          int attempt = settlement.nextAttempt(current.proposal(), fellows);
          return open(Proposal.toRefresh(current, attempt, committees, protocol), fellows);
        },
        requireNonNullElse(order.occasion(), ""),
        cause,
        call);
  }

  private Key driveNew(
      Proposal proposal, Function<RemoteFellows, OpenRun> opening, Event cause, Call call) {
    if (!namesInMaking.add(proposal.keyName())) {
      throw Holding.nameTaken(proposal);
    }
    try {
      return drive(proposal.keyId().hex(), opening, "", cause, call);
    } finally {
      namesInMaking.remove(proposal.keyName());
    }
  }

  private Key drive(
      String key,
      Function<RemoteFellows, OpenRun> opening,
      String occasion,
      Event cause,
      Call call) {
    var fellows = new RemoteFellows(store, cosigners, faults, call);
    if (!store.exclusively(key, () -> commit(opening.apply(fellows), occasion, cause, fellows))) {
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "the key is being refreshed or backed up",
          "try again in a moment");
    }
    return store.read(tables -> KeyAccess.existing(tables, key));
  }

  private OpenRun open(Proposal proposal, RemoteFellows fellows) {
    fellows.of(proposal).forEach(cosigners::welcome);
    return faults.judging(
        Holders.namedIn(proposal),
        () -> {
          try (var secrets = new Secrets()) {
            Generation first = secrets.own(holding.join(proposal));
            List<byte[]> messages =
                fellows.gather(first.message(), proposal, RunAction.BEGIN, proposal.encode());
            if (proposal.isImport()) {
              Offers.check(proposal, messages);
            }
            var _ = secrets.move();
            return new OpenRun(proposal, first, messages);
          }
        });
  }

  private void commit(OpenRun run, String occasion, Event cause, RemoteFellows fellows) {
    Proposal proposal = run.proposal();
    Commit commit =
        faults.judging(Holders.namedIn(proposal), () -> prepareAll(run, occasion, fellows));
    twoPhase.decide(commit);
    try {
      settlement.deliver(commit, cause, fellows);
    } catch (Problem e) {
      throw new Problem(
          e.type(),
          "the %s is decided but not yet stored by both parties: %s"
              .formatted(proposal.basis() == null ? "key" : "refresh", e.detail()),
          "they finish it by themselves once they are in touch; see splitpen key list");
    }
  }

  private static Progress receiveFirst(OpenRun run) throws ProtocolFailure {
    try {
      return run.first().receive(run.messages());
    } catch (PeerFault fault) {
      // The importer's faults are laid at our door, and it is no peer to count them against.
      if (run.proposal().isImport() && fault.culprit() == Holder.COORDINATOR) {
        throw Problem.badRequest(
            "the importer " + fault.check().offence(),
            "nothing was stored; import with the splitpen command of this version");
      }
      throw fault;
    }
  }

  private Commit prepareAll(OpenRun run, String occasion, RemoteFellows fellows)
      throws ProtocolFailure {
    Proposal proposal = run.proposal();
    // Received before it is relayed: a cosigner blames us for whatever we should have stopped.
    Progress progress = receiveFirst(run);
    try {
      RunAction action = RunAction.ROUND;
      byte[] message = Relay.pack(run.messages());
      while (progress instanceof Generation round) {
        List<byte[]> messages = fellows.gather(round.message(), proposal, action, message);
        progress = round.receive(messages);
        message = Relay.pack(messages);
      }
      var share = (NewShare) progress;
      BackupSet verified = BackupSet.NONE;
      if (!proposal.committees().isEmpty()) {
        byte[] own = backups.make(share);
        verified =
            backups.verify(
                share.key(), fellows.gather(own, proposal, action, message), own, holder -> holder);
        action = RunAction.PREPARE;
        message = BackupSet.pack(verified.encoded());
      }
      Prepared own = holding.prepare(share, verified);
      share.close();
      Commit commit = Commit.of(own, fellows.gather(own.encode(), proposal, action, message));
      material.make(own, occasion, fellows.call());
      return commit;
    } finally {
      progress.close();
    }
  }
}
