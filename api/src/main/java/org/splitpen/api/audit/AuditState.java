package org.splitpen.api.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a party's log is signed, kept by its peers, and archived.
 *
 * @param archivedUntil records up to this time are in archive files, and no search finds them
 */
public record AuditState(
    @Nullable Instant lastCheckpoint,
    List<PeerCheckpoint> peers,
    List<Gap> gaps,
    @Nullable Instant archivedUntil) {

  /** The latest checkpoint that this party keeps of a peer. */
  public record PeerCheckpoint(String fingerprint, String name, long number, Instant time) {}

  /** A time whose records were lost, with the checkpoint by which that was found out. */
  public record Gap(Instant since, Instant until, long checkpoint) {}
}
