package org.splitpen.api.cards;

/**
 * The card that signs for a key, as a coordinator knows it.
 *
 * @param size of its batch
 * @param left presignatures that can still sign; none after a refresh
 */
public record CardView(String fingerprint, int size, int left) {
  private static final int FEW = 10;

  /** A tenth of a batch, or a few. */
  public int lowMark() {
    return Math.min(Math.max(FEW, size / FEW), size / 2);
  }

  public boolean runsLow() {
    return left <= lowMark();
  }
}
