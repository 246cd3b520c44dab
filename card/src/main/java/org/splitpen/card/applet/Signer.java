package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.KEY_ID;
import static org.splitpen.card.applet.Constants.NUMBER;
import static org.splitpen.card.applet.Constants.POINT;
import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/** The cosigner's step of a signature (docs/protocol.md, section 5), on a wrapped presignature. */
final class Signer {
  private static final short PLAIN_BYTES = 384;
  private static final short OPENING_BYTES = 2 * POINT + 2 * SCALAR;

  // Places in a request, once it is unwrapped. The epoch follows the key's id.
  private static final short ID = Wrapping.BLOCK;
  private static final short SERIAL = ID + KEY_ID + NUMBER;
  private static final short BID = SERIAL + NUMBER;
  private static final short INDEX = BID + SCALAR;
  private static final short COMMITMENT = INDEX + NUMBER;
  private static final short NONCE = COMMITMENT + SCALAR;
  private static final short INVERSE = NONCE + SCALAR;
  private static final short SHARE = INVERSE + SCALAR;
  private static final short OPENING = SHARE + SCALAR;
  private static final short R1 = PLAIN_BYTES + 2 * Wrapping.BLOCK;
  private static final short T = R1 + POINT;
  private static final short Z = T + POINT;

  static final short REQUEST_BYTES = Z + SCALAR;

  // Places in the work.
  private static final short FIRST = 0;
  private static final short SECOND = POINT;
  private static final short WIDE = 2 * POINT;
  private static final short E = WIDE + Wrapping.BLOCK + Wrapping.BLOCK;

  /** A wrapped presignature, and then R1 with its proof. */
  final byte[] request = JCSystem.makeTransientByteArray(REQUEST_BYTES, JCSystem.CLEAR_ON_DESELECT);

  private final byte[] work =
      JCSystem.makeTransientByteArray((short) (WIDE + 3 * SCALAR), JCSystem.CLEAR_ON_DESELECT);
  private final Curve curve;
  private final Transcript hash;
  private final Ledger ledger;
  private final Wrapping wrapping;

  Signer(Curve curve, Transcript hash, Ledger ledger, Wrapping wrapping) {
    this.curve = curve;
    this.hash = hash;
    this.ledger = ledger;
    this.wrapping = wrapping;
  }

  /** Puts s2 and the opening at the start of the digest's buffer, and returns their length. */
  short sign(byte[] buffer, short at, short length) {
    wrapping.unwrap(request, PLAIN_BYTES);
    Status.require(ledger.hasKeyId(request, ID), Status.NOT_AUTHENTIC);
    ledger.take(request, SERIAL);
    Status.require(curve.contains(request, R1) && curve.contains(request, T), Status.BAD_POINT);
    Status.require(isProven(buffer, at, length), Status.BAD_PROOF);

    Modulus order = curve.order;
    curve.multiply(request, NONCE, request, R1, work, SECOND);
    order.reduce(work, (short) (SECOND + 1), work, SECOND);
    Status.require(!Modulus.isZero(work, SECOND), Status.BAD_POINT);
    short taken = length < SCALAR ? length : SCALAR;
    Util.arrayFillNonAtomic(work, FIRST, SCALAR, (byte) 0);
    Util.arrayCopyNonAtomic(buffer, at, work, (short) (FIRST + SCALAR - taken), taken);
    order.reduce(work, FIRST, work, FIRST);
    order.multiply(work, FIRST, request, INVERSE, work, FIRST);
    order.multiply(work, SECOND, request, SHARE, work, WIDE);
    order.add(work, FIRST, work, WIDE, work, FIRST);

    ledger.record(hash, buffer, at, length, work, SECOND);
    Util.arrayCopyNonAtomic(work, FIRST, buffer, (short) 0, SCALAR);
    return Util.arrayCopyNonAtomic(request, OPENING, buffer, SCALAR, OPENING_BYTES);
  }

  /** z G = T + e R1. */
  private boolean isProven(byte[] digest, short at, short length) {
    // e is 48 bytes of two hashes, modulo q. Zeros before them make that two numbers of 32 bytes.
    Util.arrayFillNonAtomic(work, WIDE, Wrapping.BLOCK, (byte) 0);
    for (short block = 0; block < 2; block++) {
      hashChallenge(digest, at, length, block);
      hash.finish(work, (short) (WIDE + Wrapping.BLOCK + block * SCALAR));
    }
    curve.order.shiftUp(work, WIDE);
    curve.order.reduce(work, E, work, E);
    curve.order.add(work, WIDE, work, E, work, E);
    if (Modulus.isZero(work, E) || Modulus.isZero(request, Z) || !curve.order.exceeds(request, Z)) {
      return false;
    }
    curve.multiply(work, E, request, R1, work, FIRST);
    curve.multiply(request, Z, Constants.G, (short) 0, work, SECOND);
    return curve.isSum(request, T, work, FIRST, SECOND);
  }

  private void hashChallenge(byte[] digest, short at, short length, short block) {
    hash.begin(Constants.PROOF);
    hash.length((short) (3 * 2 + SCALAR + NUMBER + SCALAR + length));
    hash.sized(request, BID, SCALAR);
    hash.bytes(request, INDEX, NUMBER);
    hash.sized(request, COMMITMENT, SCALAR);
    hash.sized(digest, at, length);
    // The author is holder 1.
    hash.number((short) 1);
    hash.field(request, R1, POINT);
    hash.field(request, T, POINT);
    hash.number(block);
  }

  void wipe() {
    Util.arrayFillNonAtomic(request, (short) 0, REQUEST_BYTES, (byte) 0);
    Util.arrayFillNonAtomic(work, (short) 0, (short) work.length, (byte) 0);
  }
}
