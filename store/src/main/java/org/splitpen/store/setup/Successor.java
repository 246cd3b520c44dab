package org.splitpen.store.setup;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.Departure;
import org.splitpen.store.OwnRow;
import org.splitpen.store.cards.CardBatches;
import org.splitpen.store.database.Sql;
import org.splitpen.store.database.SqliteDatabase;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Keys;
import org.splitpen.store.keys.ProtocolStates;
import org.splitpen.store.peers.Peers;
import org.splitpen.store.sealing.Run;

/** What a new HSM has made for a party that moves to it. */
record Successor(Identity identity, OwnRow row, Map<Run, byte[]> sealedShares) {
  /** A log is one identity's, and an invitation and a replica's settings name that identity. */
  private static final List<String> LEFT_BEHIND =
      List.of(
          "audit_record",
          "audit_span",
          "audit_chain",
          "audit_checkpoint",
          "audit_gap",
          "audit_archive",
          "invitation",
          "replica",
          "party");

  /** Makes the copy of {@code old}'s database in this folder its own. */
  void adopt(PartyFolder folder, Identity old) {
    try (var database = new SqliteDatabase(folder.database())) {
      // With no deadline, since the log may be long.
      database.submit(sql -> takePlaceOf(old, sql)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  private OwnRow takePlaceOf(Identity old, Sql sql) {
    LEFT_BEHIND.forEach(table -> sql.update("delete from " + table));
    new Departure(sql).clear();
    new ProtocolStates(sql).dropAllMaterial();
    new CardBatches(sql).spendAll();
    // As after a restore: commits and kits name the old identity until each key is refreshed.
    var peers = new Peers(sql);
    peers.remember(old);
    peers.setSuccessor(old.fingerprint(), identity.fingerprint());
    var keys = new Keys(sql);
    for (Key key : keys.all()) {
      keys.put(key, requireNonNull(sealedShares.get(key.run())));
    }
    keys.replaceHolder(old.fingerprint(), identity.fingerprint());
    return row.insert(sql);
  }
}
