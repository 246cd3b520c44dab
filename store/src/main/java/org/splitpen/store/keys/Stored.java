package org.splitpen.store.keys;

import java.util.Optional;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Prepared;
import org.splitpen.store.Tables;
import org.splitpen.store.database.Sql;
import org.splitpen.store.sealing.Run;

/** Protocol messages from our own database, where what fails is nobody else's fault. */
public final class Stored {
  private Stored() {}

  /** The commit of a run, if this holder has it. */
  public static Optional<Commit> commit(Tables tables, Run run) {
    return tables.runs().commit(run).map(bytes -> decoded(Commit::decode, bytes));
  }

  /** This holder's own PREPARED for a run, if it got that far. */
  public static Optional<Prepared> prepared(Tables tables, Run run) {
    return tables.runs().prepared(run).map(bytes -> decoded(Prepared::decode, bytes));
  }

  /** This holder's sealed share in a key's current run: the commit's, unless it came back since. */
  public static byte[] sealedShare(Tables tables, Key key, Commit commit, int index) {
    return tables.keys().restoredShare(key.run()).orElse(commit.sealedShareOf(index));
  }

  private interface Decoder<T> {
    T decode(byte[] bytes) throws ProtocolFailure;
  }

  private static <T> T decoded(Decoder<T> decoder, byte[] bytes) {
    try {
      return decoder.decode(bytes);
    } catch (ProtocolFailure _) {
      throw Sql.unavailable("the record of a key's run is damaged");
    }
  }
}
