package org.splitpen.coordinator.keys;

import java.util.ArrayList;
import java.util.List;
import org.splitpen.party.backups.BackupChecks;
import org.splitpen.party.backups.BackupSet;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.RunAction;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.springframework.stereotype.Component;

/** Gives every holder the backups of a run that has already committed. */
@Component
final class Backfill {
  private final Store store;
  private final Shares shares;
  private final BackupChecks backups;

  Backfill(Store store, Shares shares, BackupChecks backups) {
    this.store = store;
    this.shares = shares;
    this.backups = backups;
  }

  /** For a key that was made before its holders had committees. */
  void make(Key key, List<Point> committees, RemoteFellows fellows) {
    Commit commit = commitOf(key);
    byte[] own;
    try (SecretScalar share = shares.current(key).share().unseal()) {
      own = backups.make(commit.key(), share, committees.getFirst());
    }
    var all = new ArrayList<>(List.of(own));
    for (String cosigner : fellows.of(commit.proposal())) {
      all.add(
          fellows.send(
              cosigner, commit.proposal(), RunAction.BACK_UP, committees.get(all.size()).encode()));
    }
    fellows
        .faults()
        .judging(key.holders(), () -> backups.adopt(commit, all, own, holder -> holder));
    fellows.of(commit.proposal()).forEach(cosigner -> send(key, cosigner, fellows));
  }

  void send(Key key, String cosigner, RemoteFellows fellows) {
    fellows.send(
        cosigner,
        key.run(),
        RunAction.KEEP_BACKUPS,
        BackupSet.pack(store.read(tables -> tables.backups().of(key.run()))));
  }

  void fetch(Key key, String cosigner, RemoteFellows fellows) {
    Commit commit = commitOf(key);
    byte[] shown = fellows.send(cosigner, commit.proposal(), RunAction.SHOW_BACKUPS, new byte[0]);
    fellows.from(
        cosigner,
        deliverer -> {
          List<byte[]> all = BackupSet.unpack(shown, commit.proposal(), deliverer);
          // Its database may have been restored since it said that it had them.
          return all.isEmpty() ? key : backups.adopt(commit, all, null, _ -> deliverer);
        });
  }

  private Commit commitOf(Key key) {
    return store.read(tables -> Stored.commit(tables, key.run())).orElseThrow();
  }
}
