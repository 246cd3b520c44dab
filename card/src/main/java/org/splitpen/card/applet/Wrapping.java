package org.splitpen.card.applet;

import javacard.security.AESKey;
import javacard.security.KeyBuilder;
import javacard.security.Signature;
import javacardx.crypto.Cipher;

/**
 * The keys that presignatures are wrapped under. Two sets take turns, so that one write switches.
 */
final class Wrapping {
  static final short BLOCK = 16;

  private static final byte NONE = -1;

  /** For encryption and then for the MAC, of each set. */
  private final AESKey[] keys = new AESKey[4];

  private final Cipher cbc = Cipher.getInstance(Cipher.ALG_AES_BLOCK_128_CBC_NOPAD, false);
  private final Signature cmac = Signature.getInstance(Signature.ALG_AES_CMAC_128, false);
  private byte current = NONE;

  Wrapping() {
    for (short i = 0; i < (short) keys.length; i++) {
      keys[i] = (AESKey) KeyBuilder.buildKey(KeyBuilder.TYPE_AES, KeyBuilder.LENGTH_AES_128, false);
    }
  }

  boolean hasKeys() {
    return current != NONE;
  }

  void replace(byte[] both, short at) {
    byte next = (byte) (current == 0 ? 2 : 0);
    keys[next].setKey(both, at);
    keys[(short) (next + 1)].setKey(both, (short) (at + BLOCK));
    current = next;
    eraseOld();
  }

  /** Also at each selection, since the power may have gone just after a switch. */
  void eraseOld() {
    for (short i = 0; i < (short) keys.length; i++) {
      if ((short) (i & 2) != current && keys[i].isInitialized()) {
        keys[i].clearKey();
      }
    }
  }

  /** Checks an IV, a ciphertext and their MAC, and then decrypts in place. */
  void unwrap(byte[] wrapped, short plainBytes) {
    short macAt = (short) (BLOCK + plainBytes);
    cmac.init(keys[(short) (current + 1)], Signature.MODE_VERIFY);
    Status.require(
        cmac.verify(wrapped, (short) 0, macAt, wrapped, macAt, BLOCK), Status.NOT_AUTHENTIC);
    cbc.init(keys[current], Cipher.MODE_DECRYPT, wrapped, (short) 0, BLOCK);
    cbc.doFinal(wrapped, BLOCK, plainBytes, wrapped, BLOCK);
  }
}
