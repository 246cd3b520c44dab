package org.splitpen.party.blind;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;

/**
 * A key's one open request, in the row that holds its protocol's state. Only the newest lease can
 * be ended, so clocks decide when a key is free and never whether two requests overlap.
 */
public record Lease(String key, UUID id) {
  private static final byte VERSION = 1;
  private static final int ID_BYTES = 1 + 2 * Long.BYTES;
  private static final byte[] FREE = {};

  static Lease take(Tables tables, Key key) {
    if (isLive(tables.protocolStates().state(key.id()))) {
      throw new Problem(
          ProblemType.KEY_BUSY,
          "the key %s has another blind request open".formatted(key.name()),
          "try again; one that is abandoned ends within %d s"
              .formatted(Limits.BLIND_REQUEST.toSeconds()));
    }
    var lease = new Lease(key.id(), UUID.randomUUID());
    tables
        .protocolStates()
        .setState(key.id(), lease.encode(Instant.now().plus(Limits.BLIND_REQUEST)));
    return lease;
  }

  /** Fails unless it is still the key's, and live. An answer's record shares this transaction. */
  public void end(Tables tables) {
    if (!isLive(tables.protocolStates().state(key)) || !giveUp(tables)) {
      throw over();
    }
  }

  /** Frees the key, unless another request has it. */
  boolean giveUp(Tables tables) {
    boolean ours =
        Arrays.mismatch(tables.protocolStates().state(key), encode(Instant.EPOCH)) >= ID_BYTES;
    if (ours) {
      tables.protocolStates().setState(key, FREE);
    }
    return ours;
  }

  static Problem over() {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "the blind request is over, or was lost in a restart",
        "open another");
  }

  private byte[] encode(Instant until) {
    return ByteBuffer.allocate(ID_BYTES + Long.BYTES)
        .put(VERSION)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .putLong(until.toEpochMilli())
        .array();
  }

  private static boolean isLive(byte[] state) {
    if (state.length != ID_BYTES + Long.BYTES) {
      return false;
    }
    // The upper bound is for a clock that was set back.
    long left = ByteBuffer.wrap(state).getLong(ID_BYTES) - Instant.now().toEpochMilli();
    return left > 0 && left <= 2 * Limits.BLIND_REQUEST.toMillis();
  }
}
