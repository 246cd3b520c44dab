package org.splitpen.store.audit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.Signer;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.peers.Peer;

/** Signs the log with the party's audit key. The HSM is never asked from within a transaction. */
public final class Notary {
  private record Unsigned(
      @Nullable Stub before, List<Checkpoint.Head> heads, List<Stub> peers, List<Stub> lost) {}

  private final Store store;
  private final Signer key;

  public Notary(Store store, Signer key) {
    this.store = store;
    this.key = key;
  }

  /** Returns a checkpoint that covers every record so far. It is a new one only if it must be. */
  public synchronized Stub checkpoint() {
    // Each round that is lost to a replica leaves less, or nothing, to sign.
    while (true) {
      Unsigned it = store.read(Notary::unsigned);
      if (it.before != null && it.heads.isEmpty()) {
        // A replica may have signed the rest between our two reads.
        return store.read(tables -> tables.checkpoints().latest()).orElseThrow();
      }
      Checkpoint checkpoint =
          Checkpoint.signed(
              store.identity().fingerprint(),
              it.before,
              Instant.now().truncatedTo(ChronoUnit.MILLIS),
              it.heads,
              it.peers,
              it.lost,
              key);
      if (store.write(tables -> tables.checkpoints().add(checkpoint))) {
        return checkpoint.stub();
      }
    }
  }

  /** The header of a file with the checkpoints after the number {@code after}. */
  public LogHeader header(String kind, long after, Stub last) {
    return LogHeader.signed(
        kind,
        store.identity(),
        store.read(tables -> tables.peers().all()).stream().map(Peer::fingerprint).toList(),
        store.read(tables -> tables.checkpoints().find(after)).orElse(null),
        last,
        key);
  }

  // The latest is read first: if a replica signs meanwhile, our number is taken and we start again.
  private static Unsigned unsigned(Tables tables) {
    return new Unsigned(
        tables.checkpoints().latest().orElse(null),
        tables.checkpoints().unsignedHeads(),
        tables.peerCheckpoints().unlisted(),
        tables.gaps().unlisted());
  }
}
