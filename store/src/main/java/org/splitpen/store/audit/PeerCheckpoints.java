package org.splitpen.store.audit;

import java.util.List;
import java.util.Optional;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.database.Sql;

/** What this party keeps of its peers' checkpoints, until a checkpoint of its own lists them. */
public final class PeerCheckpoints {
  private final Sql sql;

  public PeerCheckpoints(Sql sql) {
    this.sql = sql;
  }

  public Optional<Stub> latestOf(String peer) {
    return sql.first(
        "select stub from peer_checkpoint where peer = ? and not forsaken",
        Checkpoints::stub,
        peer);
  }

  public void keep(Stub stub) {
    sql.update(
        "insert into peer_checkpoint (peer, forsaken, stub, listed) values (?, false, ?, false)"
            + " on conflict (peer, forsaken) do update set stub = excluded.stub, listed = false",
        stub.party(),
        Checkpoints.text(stub));
  }

  /** False if an earlier one still waits to be listed: forking again must not push that out. */
  public boolean keepForsaken(Stub stub) {
    return sql.update(
            "insert into peer_checkpoint (peer, forsaken, stub, listed) values (?, true, ?, false)"
                + " on conflict (peer, forsaken) do update set stub = excluded.stub, listed = false"
                + " where peer_checkpoint.listed",
            stub.party(),
            Checkpoints.text(stub))
        > 0;
  }

  List<Stub> unlisted() {
    return sql.list(
        "select stub from peer_checkpoint where not listed order by peer, forsaken desc",
        Checkpoints::stub);
  }

  void markListed(Stub stub) {
    sql.update(
        "update peer_checkpoint set listed = true where peer = ? and stub = ?",
        stub.party(),
        Checkpoints.text(stub));
  }
}
