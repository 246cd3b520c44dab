package org.splitpen.store.keys;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.store.sealing.Run;

/**
 * A key whose commit this holder has taken.
 *
 * @param run the run that made the current share
 * @param imported as every holder signed it in the commit
 * @param holders fingerprints in order of index, the coordinator's first; where a holder has been
 *     replaced, its successor's
 * @param deleteAt when its share here is to be destroyed
 */
public record Key(
    Run run,
    String name,
    String curve,
    String protocol,
    String publicKey,
    String ckaId,
    boolean imported,
    List<String> holders,
    boolean enabled,
    Instant created,
    @Nullable Instant deleteAt,
    Sharing sharing) {

  /**
   * How the current shares stand.
   *
   * @param recoveryKeys the D, in hex, of each holder's backup; empty until all are here
   * @param exported a kit from this party holds those backups
   * @param refreshDue a share may be stolen: a holder has been lost, or the key must leave its
   *     protocol
   */
  public record Sharing(
      Instant made, List<String> recoveryKeys, boolean exported, boolean refreshDue) {}

  public String id() {
    return run.key();
  }

  /** The holders but for the coordinator. */
  public List<String> cosigners() {
    return holders.subList(1, holders.size());
  }

  public boolean isBackedUp() {
    return !sharing.recoveryKeys.isEmpty();
  }
}
