package org.splitpen.card.applet;

import javacard.framework.ISOException;

/**
 * The status words beside those of ISO 7816 that the API names. docs/card-protocol.md lists all.
 */
final class Status {
  static final short WRONG_PIN = 0x63c0;
  static final short BLOCKED = 0x6983;
  static final short BAD_PROOF = 0x6984;
  static final short OUT_OF_ORDER = 0x6985;
  static final short NOT_AUTHENTIC = 0x6988;
  static final short BAD_POINT = 0x6a80;
  static final short NUMBER_USED = 0x6a89;

  private Status() {}

  static void require(boolean holds, short otherwise) {
    if (!holds) {
      ISOException.throwIt(otherwise);
    }
  }
}
