package org.splitpen.protocol.wire;

import java.util.Objects;

/** A stretch of a message, used where it lies: a large batch's messages are too big to copy. */
public final class Region {
  private final byte[] array;
  private final int offset;
  private final int length;

  Region(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  /** One of {@code count} equal parts. */
  public Region part(int index, int count) {
    int each = length / count;
    return new Region(array, offset + Objects.checkIndex(index, count) * each, each);
  }

  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }
}
