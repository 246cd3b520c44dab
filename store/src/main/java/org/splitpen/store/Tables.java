package org.splitpen.store;

import java.time.Instant;
import java.util.ArrayList;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.audit.Alarms;
import org.splitpen.store.audit.Archives;
import org.splitpen.store.audit.AuditLog;
import org.splitpen.store.audit.Checkpoints;
import org.splitpen.store.audit.Gaps;
import org.splitpen.store.audit.PeerCheckpoints;
import org.splitpen.store.cards.CardBatches;
import org.splitpen.store.cards.EnrolledCards;
import org.splitpen.store.clients.Clients;
import org.splitpen.store.clients.Invitations;
import org.splitpen.store.clients.Suspension;
import org.splitpen.store.committees.Committees;
import org.splitpen.store.database.Sql;
import org.splitpen.store.drills.Drills;
import org.splitpen.store.keys.Backups;
import org.splitpen.store.keys.Chains;
import org.splitpen.store.keys.Deletions;
import org.splitpen.store.keys.Keys;
import org.splitpen.store.keys.ProtocolStates;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.peers.Peer;
import org.splitpen.store.peers.Peers;
import org.splitpen.store.policy.PolicyRows;
import org.splitpen.store.policy.RateSlots;
import org.splitpen.store.policy.RequestRows;
import org.splitpen.store.policy.TrustedClients;
import org.splitpen.store.replicas.Replicas;

/** Every table, within one read or one transaction. */
public final class Tables {
  private final Sql sql;
  private final String chain;

  Tables(Sql sql, String chain) {
    this.sql = sql;
    this.chain = chain;
  }

  public Clients clients() {
    return new Clients(sql);
  }

  public Invitations invitations() {
    return new Invitations(sql);
  }

  public Suspension suspension() {
    return new Suspension(sql);
  }

  public Departure departure() {
    return new Departure(sql);
  }

  public Peers peers() {
    return new Peers(sql);
  }

  public Replicas replicas() {
    return new Replicas(sql);
  }

  public Keys keys() {
    return new Keys(sql);
  }

  public ProtocolStates protocolStates() {
    return new ProtocolStates(sql);
  }

  public EnrolledCards enrolledCards() {
    return new EnrolledCards(sql);
  }

  public CardBatches cardBatches() {
    return new CardBatches(sql);
  }

  public Deletions deletions() {
    return new Deletions(sql);
  }

  public Chains chains() {
    return new Chains(sql);
  }

  public Runs runs() {
    return new Runs(sql);
  }

  public Backups backups() {
    return new Backups(sql);
  }

  public Committees committees() {
    return new Committees(sql);
  }

  public PolicyRows policies() {
    return new PolicyRows(sql);
  }

  public RateSlots rates() {
    return new RateSlots(sql);
  }

  public TrustedClients trusted() {
    return new TrustedClients(sql);
  }

  public RequestRows requests() {
    return new RequestRows(sql);
  }

  public Drills drills() {
    return new Drills(sql);
  }

  public AuditLog audit() {
    return new AuditLog(sql, chain);
  }

  public Checkpoints checkpoints() {
    return new Checkpoints(sql);
  }

  public PeerCheckpoints peerCheckpoints() {
    return new PeerCheckpoints(sql);
  }

  public Gaps gaps() {
    return new Gaps(sql);
  }

  public Archives archives() {
    return new Archives(sql);
  }

  public AuditState auditState() {
    var kept = new ArrayList<AuditState.PeerCheckpoint>();
    for (Peer peer : peers().pinned()) {
      peerCheckpoints()
          .latestOf(peer.fingerprint())
          .map(it -> new AuditState.PeerCheckpoint(it.party(), peer.name(), it.number(), it.time()))
          .ifPresent(kept::add);
    }
    return new AuditState(
        checkpoints().latest().map(Stub::time).orElse(null),
        kept,
        gaps().all(),
        checkpoints().find(archives().through()).map(Stub::time).orElse(null));
  }

  public Alarms alarms() {
    return new Alarms(sql, audit());
  }

  public int adminResets() {
    return OwnRow.read(sql).adminResets();
  }

  public void countAdminReset() {
    // By the clock, so that an old database still comes above the count that its peers know.
    int minutes = Math.toIntExact(Instant.now().getEpochSecond() / 60);
    sql.update("update party set admin_resets = ?", Math.max(adminResets() + 1, minutes));
  }
}
