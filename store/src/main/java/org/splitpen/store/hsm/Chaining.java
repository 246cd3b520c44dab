package org.splitpen.store.hsm;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * CBC out of a token's ECB, with the same bytes. Before 0.25, p11-kit's server passes on no
 * mechanism that takes an IV.
 */
final class Chaining {
  private static final int BLOCK = 16;

  private Chaining() {}

  static byte[] encrypt(byte[] iv, byte[] blocks, UnaryOperator<byte[]> ecb) {
    byte[] result = new byte[blocks.length];
    byte[] mixed = new byte[BLOCK];
    try {
      byte[] previous = iv;
      for (int at = 0; at < blocks.length; at += BLOCK) {
        for (int i = 0; i < BLOCK; i++) {
          mixed[i] = (byte) (blocks[at + i] ^ previous[i]);
        }
        previous = ecb.apply(mixed);
        System.arraycopy(previous, 0, result, at, BLOCK);
      }
      return result;
    } finally {
      Arrays.fill(mixed, (byte) 0);
    }
  }

  static byte[] decrypt(byte[] iv, byte[] blocks, UnaryOperator<byte[]> ecb) {
    byte[] result = ecb.apply(blocks);
    for (int i = 0; i < result.length; i++) {
      result[i] ^= i < BLOCK ? iv[i] : blocks[i - BLOCK];
    }
    return result;
  }
}
