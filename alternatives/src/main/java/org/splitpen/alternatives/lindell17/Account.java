package org.splitpen.alternatives.lindell17;

import java.nio.ByteBuffer;

/**
 * A key's durable state, for all its epochs.
 *
 * <p>Which of n decryptions fails can tell the cosigner log2(n) bits of x1, and not one: it can
 * move a threshold a little with each signature. So failures are weighed as well as counted.
 *
 * @param budget how many more failures, or crashes that may hide one, the key can bear
 * @param leakedBits about how much those so far can have told
 * @param decryptions since the last of them
 * @param marker names the decryption that is under way, or is zero
 */
record Account(int budget, boolean frozen, int leakedBits, long decryptions, long marker) {
  static final int BUDGET = 8;
  static final int MOST_LEAKED_BITS = 40;
  static final Account NEW = new Account(BUDGET, false, 0, 0, 0);

  private static final byte VERSION = 1;
  private static final int BYTES = 4 + 2 * Long.BYTES;

  /** An account that is lost or cannot be read may have been spent. */
  static Account decode(byte[] state) {
    if (state.length != BYTES || state[0] != VERSION || state[1] < 0 || state[1] > BUDGET) {
      return new Account(0, false, 0, 0, 0);
    }
    var numbers = ByteBuffer.wrap(state, 4, 2 * Long.BYTES);
    return new Account(
        state[1], state[2] != 0, state[3] & 0xff, numbers.getLong(), numbers.getLong());
  }

  byte[] encode() {
    byte[] head = {VERSION, (byte) budget, (byte) (frozen ? 1 : 0), (byte) leakedBits};
    return ByteBuffer.allocate(BYTES).put(head).putLong(decryptions).putLong(marker).array();
  }

  boolean signs() {
    return budget > 0 && !frozen;
  }

  Account marked(long next) {
    return new Account(budget, frozen, leakedBits, decryptions + 1, next);
  }

  Account cleared() {
    return new Account(budget, frozen, leakedBits, decryptions, 0);
  }

  /** After a decryption that failed, or may have. */
  Account weighed() {
    int leaked = leakedBits + Long.SIZE - Long.numberOfLeadingZeros(decryptions);
    return new Account(leaked > MOST_LEAKED_BITS ? 0 : budget, frozen, leaked, 0, marker);
  }

  Account freeze() {
    return new Account(budget, true, leakedBits, decryptions, marker);
  }

  /** Takes one from the budget, and lets the key sign if any is left. */
  Account charged() {
    return new Account(budget - 1, false, leakedBits, decryptions, marker);
  }
}
