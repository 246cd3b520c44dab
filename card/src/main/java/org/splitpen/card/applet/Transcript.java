package org.splitpen.card.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.MessageDigest;

/** H(label, fields), as the parties compute it. */
final class Transcript {
  private final MessageDigest sha256 = MessageDigest.getInstance(MessageDigest.ALG_SHA_256, false);
  private final byte[] word =
      JCSystem.makeTransientByteArray((short) 2, JCSystem.CLEAR_ON_DESELECT);

  void begin(byte[] label) {
    sha256.reset();
    length((short) (Constants.DOMAIN.length + label.length));
    bytes(Constants.DOMAIN, (short) 0, (short) Constants.DOMAIN.length);
    bytes(label, (short) 0, (short) label.length);
  }

  void field(byte[] source, short at, short length) {
    length(length);
    bytes(source, at, length);
  }

  /** A small number, as a field of eight bytes. */
  void number(short value) {
    length((short) 8);
    length((short) 0);
    length(value);
  }

  /** Begins a field whose bytes follow. */
  void length(short length) {
    twoBytes((short) 0);
    twoBytes(length);
  }

  /** Within a field: two bytes of length, and then the bytes. */
  void sized(byte[] source, short at, short length) {
    twoBytes(length);
    bytes(source, at, length);
  }

  void bytes(byte[] source, short at, short length) {
    sha256.update(source, at, length);
  }

  void finish(byte[] out, short at) {
    sha256.doFinal(word, (short) 0, (short) 0, out, at);
  }

  private void twoBytes(short value) {
    Util.setShort(word, (short) 0, value);
    sha256.update(word, (short) 0, (short) 2);
  }
}
