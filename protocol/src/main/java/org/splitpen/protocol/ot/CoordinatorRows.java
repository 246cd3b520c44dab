package org.splitpen.protocol.ot;

/** The coordinator's result of an extension that passed check E: W_j = U_j xor w_j Delta. */
public final class CoordinatorRows {
  private final BitMatrix matrix;
  private final long[] delta;
  private final byte[] messageHash;

  CoordinatorRows(BitMatrix matrix, long[] delta, byte[] messageHash) {
    this.matrix = matrix;
    this.delta = delta;
    this.messageHash = messageHash;
  }

  /** H(M1). */
  public byte[] messageHash() {
    return messageHash.clone();
  }

  /**
   * Fills the arrays with W_j and W_j xor Delta from {@code first} on: what U_j is if w_j is 0, and
   * if it is 1.
   */
  public void rows(int first, long[] ifZero, long[] ifOne) {
    matrix.rows(first, ifZero);
    for (int row = 0; row < ifZero.length; row += delta.length) {
      for (int word = 0; word < delta.length; word++) {
        ifOne[row + word] = ifZero[row + word] ^ delta[word];
      }
    }
  }

  void wipe() {
    matrix.close();
  }
}
