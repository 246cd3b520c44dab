package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.KEY_ID;
import static org.splitpen.card.applet.Constants.NUMBER;
import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/** What the card has done, for its whole life. Each change is one atomic copy. */
final class Ledger {
  private static final short LAST = KEY_ID;
  private static final short SIGNATURES = LAST + NUMBER;
  private static final short SIGNED = SIGNATURES + NUMBER;
  private static final short R = SIGNED + NUMBER;
  private static final short RECORD = R + SCALAR;

  static final short BYTES = RECORD + SCALAR;

  /**
   * The key's id; the last number taken; the count; the last signature's number and r; the record.
   */
  final byte[] bytes = new byte[BYTES];

  private final byte[] next = JCSystem.makeTransientByteArray(BYTES, JCSystem.CLEAR_ON_DESELECT);

  void setKeyId(byte[] source, short at) {
    Util.arrayCopy(source, at, bytes, (short) 0, KEY_ID);
  }

  boolean hasKeyId(byte[] source, short at) {
    return Util.arrayCompare(source, at, bytes, (short) 0, KEY_ID) == 0;
  }

  /** Spends a number, and all below it, whatever comes of the request. */
  void take(byte[] source, short at) {
    Status.require(Modulus.isBelow(bytes, LAST, source, at, NUMBER), Status.NUMBER_USED);
    Util.arrayCopy(source, at, bytes, LAST, NUMBER);
  }

  /** Of a signature with the number that was last taken. */
  void record(Transcript hash, byte[] digest, short at, short length, byte[] r, short rAt) {
    Util.arrayCopyNonAtomic(bytes, (short) 0, next, (short) 0, BYTES);
    short digit = SIGNED;
    do {
      digit--;
      next[digit]++;
    } while (next[digit] == 0 && digit > SIGNATURES);
    Util.arrayCopyNonAtomic(bytes, LAST, next, SIGNED, NUMBER);
    Util.arrayCopyNonAtomic(r, rAt, next, R, SCALAR);
    hash.begin(Constants.RECORD);
    hash.field(bytes, RECORD, SCALAR);
    hash.field(bytes, LAST, NUMBER);
    hash.field(digest, at, length);
    hash.field(r, rAt, SCALAR);
    hash.finish(next, RECORD);
    Util.arrayCopy(next, SIGNATURES, bytes, SIGNATURES, (short) (BYTES - SIGNATURES));
  }
}
