package org.splitpen.protocol.ot;

import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** The cosigner's result of an extension: the rows U_j and the choice bits w_j. */
public final class CosignerRows implements Wipeable {
  private final BitMatrix matrix;
  private final byte[] choices;
  private final byte[] messageHash;
  private final Secrets secrets;

  CosignerRows(BitMatrix matrix, byte[] choices, byte[] messageHash, Secrets secrets) {
    this.matrix = matrix;
    this.choices = choices;
    this.messageHash = messageHash;
    this.secrets = secrets;
  }

  /** H(M1). */
  public byte[] messageHash() {
    return messageHash.clone();
  }

  /** Fills {@code target} with U_j from {@code first} on. */
  public void rows(int first, long[] target) {
    matrix.rows(first, target);
  }

  /** All ones if w_j is 1, else zero. */
  public long choiceMask(int j) {
    return -((choices[j >> 3] >> (j & 7)) & 1L);
  }

  @Override
  public void close() {
    secrets.close();
  }
}
