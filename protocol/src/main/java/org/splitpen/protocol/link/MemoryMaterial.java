package org.splitpen.protocol.link;

import java.util.Arrays;
import java.util.function.Function;
import org.splitpen.protocol.secret.Wipeable;

/** A holder's material in this process alone, for a throwaway key. */
public final class MemoryMaterial implements MaterialSource, Wipeable {
  private volatile byte[] material = {};

  /** Takes over the bytes. */
  public void keep(byte[] next) {
    close();
    material = next;
  }

  @Override
  public <T> T open(Function<byte[], T> use) {
    if (material.length == 0) {
      throw new IllegalStateException("this holder has no material for the key");
    }
    return use.apply(material);
  }

  @Override
  public void close() {
    Arrays.fill(material, (byte) 0);
    material = new byte[0];
  }
}
