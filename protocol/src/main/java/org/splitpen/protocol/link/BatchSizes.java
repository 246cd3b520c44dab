package org.splitpen.protocol.link;

/** A batch has a multiple of {@code step} presignatures, and at most {@code most}. */
public record BatchSizes(int step, int most) {
  public boolean allows(int count) {
    return count > 0 && count <= most && count % step == 0;
  }
}
