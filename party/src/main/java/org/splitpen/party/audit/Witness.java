package org.splitpen.party.audit;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Exchange;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.peers.Peer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps the peers' checkpoints, and shows them ours, so that nobody rewrites a past alone. */
@Component
public final class Witness {
  private static final Logger log = LoggerFactory.getLogger(Witness.class);

  private final Store store;

  Witness(Store store) {
    this.store = store;
  }

  @Scheduled(initialDelay = 1, fixedRate = 1, timeUnit = TimeUnit.MINUTES)
  void checkpoint() {
    try {
      store.notary().checkpoint();
    } catch (Problem e) {
      log.error("cannot sign a checkpoint of the audit log: {}", e.detail());
    }
  }

  /** Says which checkpoint of the peer we keep, and asks which of ours it keeps. */
  public Exchange opening(Peer peer) {
    return new Exchange(heldOf(peer), 0, List.of());
  }

  /** Takes in what a pinned peer says, and returns what it has yet to hear. */
  public Exchange answer(Peer peer, Exchange theirs) {
    if (!theirs.checkpoints().isEmpty()) {
      hear(peer, theirs);
    }
    Stub ours = theirs.held();
    List<Stub> news;
    if (ours != null && store.read(tables -> tables.checkpoints().has(ours))) {
      news =
          store.read(
              tables -> tables.checkpoints().after(ours.number(), Exchange.MOST_CHECKPOINTS));
    } else {
      if (ours != null) {
        missed(peer, ours);
      }
      news = store.read(tables -> tables.checkpoints().latest()).stream().toList();
    }
    return new Exchange(heldOf(peer), Stub.numberOf(ours), news);
  }

  private void hear(Peer peer, Exchange theirs) {
    List<Stub> stubs = theirs.checkpoints();
    Identity signer = store.read(tables -> tables.peers().identityOf(peer.fingerprint()));
    if (stubs.size() > Exchange.MOST_CHECKPOINTS
        || !stubs.getLast().signedBy(signer)
        || !IntStream.range(1, stubs.size())
            .allMatch(i -> stubs.get(i).follows(stubs.get(i - 1)))) {
      alarm(peer, "sent audit checkpoints that are not a chain signed by its audit key");
      return;
    }
    // It would pass for a promise about records that are yet to be written.
    if (stubs.getLast().time().isAfter(Instant.now().plus(Limits.CLOCK_SKEW))) {
      alarm(peer, "sent an audit checkpoint that is dated in the future: check both clocks");
      return;
    }
    store.change(tables -> {
      Stub held = tables.peerCheckpoints().latestOf(peer.fingerprint()).orElse(null);
      if (Stub.numberOf(held) != theirs.after()) {
        // It answers what we said before a replica, or an earlier request, moved us on.
        return;
      }
      if (held != null && !stubs.getFirst().follows(held)) {
        forked(tables, peer, held);
      }
      tables.peerCheckpoints().keep(stubs.getLast());
    });
  }

  private static void forked(Tables tables, Peer peer, Stub held) {
    if (tables.peerCheckpoints().keepForsaken(held)) {
      String detail =
          "%s has forsaken its checkpoint %d of %s"
              .formatted(peer.describe(), held.number(), held.time());
      tables.audit().append(Event.of(Event.PARTY, "audit.fork").detail(detail));
    }
    raise(
        tables,
        peer,
        "no longer has an audit checkpoint that it signed: its database was restored, or its log rewritten");
  }

  /** Only our own signature makes a gap, and a checkpoint is stored before anybody sees it. */
  private void missed(Peer peer, Stub lost) {
    if (!lost.signedBy(store.identity())) {
      alarm(peer, "showed an audit checkpoint as ours that we never signed");
      return;
    }
    boolean news =
        store.write(tables -> {
          if (tables.gaps().cover(lost)) {
            return false;
          }
          AuditState.Gap gap = tables.gaps().add(lost);
          String detail =
              "the audit log has a gap from %s to %s: %s keeps our checkpoint %d, which this database has lost"
                  .formatted(gap.since(), gap.until(), peer.describe(), lost.number());
          tables.audit().append(Event.of(Event.PARTY, "audit.gap").detail(detail));
          tables.alarms().raise(detail);
          return true;
        });
    if (news) {
      checkpoint();
    }
  }

  private @Nullable Stub heldOf(Peer peer) {
    return store.read(tables -> tables.peerCheckpoints().latestOf(peer.fingerprint())).orElse(null);
  }

  private void alarm(Peer peer, String deed) {
    store.change(tables -> raise(tables, peer, deed));
  }

  // The text has nothing that the peer chooses, so doing it again adds no alarm.
  static void raise(Tables tables, Peer peer, String deed) {
    tables.alarms().raise(peer.describe() + " " + deed);
  }
}
