package org.splitpen.alternatives.lindell17;

import java.nio.ByteBuffer;

/**
 * A key's durable state, for all its epochs.
 *
 * @param budget how many more failures, or crashes that may hide one, the key can bear
 * @param marker names the decryption that is under way, or is zero
 */
record Account(int budget, boolean frozen, long marker) {
  static final int BUDGET = 8;

  private static final byte VERSION = 1;
  private static final int BYTES = 3 + Long.BYTES;

  /** An account that is lost or cannot be read may have been spent. */
  static Account decode(byte[] state) {
    if (state.length != BYTES || state[0] != VERSION || state[1] < 0 || state[1] > BUDGET) {
      return new Account(0, false, 0);
    }
    return new Account(state[1], state[2] != 0, ByteBuffer.wrap(state).getLong(3));
  }

  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .put(VERSION)
        .put((byte) budget)
        .put((byte) (frozen ? 1 : 0))
        .putLong(marker)
        .array();
  }

  boolean signs() {
    return budget > 0 && !frozen;
  }
}
