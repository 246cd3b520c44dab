package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.POINT;
import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.CryptoException;
import javacard.security.ECKey;
import javacard.security.ECPrivateKey;
import javacard.security.ECPublicKey;
import javacard.security.KeyAgreement;
import javacard.security.KeyBuilder;
import javacard.security.RandomData;

/** P-256. Points are multiplied by the card's ECDH, and all else is done in the field. */
final class Curve {
  private static final short X = 1;
  private static final short Y = 1 + SCALAR;
  private static final short FIRST = 0;
  private static final short SECOND = SCALAR;
  private static final short THIRD = 2 * SCALAR;

  final Modulus order = new Modulus(Constants.Q);
  private final Modulus field = new Modulus(Constants.P);
  private final byte[] work =
      JCSystem.makeTransientByteArray((short) (3 * SCALAR), JCSystem.CLEAR_ON_DESELECT);
  private final KeyAgreement ecdh =
      KeyAgreement.getInstance(KeyAgreement.ALG_EC_SVDP_DH_PLAIN_XY, false);
  private final RandomData random = RandomData.getInstance(RandomData.ALG_KEYGENERATION);
  private final ECPrivateKey scalar = transientKey();

  /** In RAM if the card can, which the API leaves open. Otherwise {@link #multiply} clears it. */
  private static ECPrivateKey transientKey() {
    try {
      return privateKey(KeyBuilder.TYPE_EC_FP_PRIVATE_TRANSIENT_DESELECT);
    } catch (CryptoException notOnThisCard) {
      return privateKey(KeyBuilder.TYPE_EC_FP_PRIVATE);
    }
  }

  static ECPrivateKey privateKey(byte type) {
    return (ECPrivateKey) KeyBuilder.buildKey(type, KeyBuilder.LENGTH_EC_FP_256, false);
  }

  static ECPublicKey publicKey() {
    ECPublicKey key =
        (ECPublicKey)
            KeyBuilder.buildKey(KeyBuilder.TYPE_EC_FP_PUBLIC, KeyBuilder.LENGTH_EC_FP_256, false);
    setDomain(key);
    return key;
  }

  /** A transient key forgets this too. */
  static void setDomain(ECKey key) {
    key.setFieldFP(Constants.P, (short) 0, SCALAR);
    key.setA(Constants.A, (short) 0, SCALAR);
    key.setB(Constants.B, (short) 0, SCALAR);
    key.setG(Constants.G, (short) 0, POINT);
    key.setR(Constants.Q, (short) 0, SCALAR);
    key.setK((short) 1);
  }

  /** The API does not promise that ECDH checks this. */
  boolean contains(byte[] point, short at) {
    short x = (short) (at + X);
    short y = (short) (at + Y);
    if (point[at] != 4 || !field.exceeds(point, x) || !field.exceeds(point, y)) {
      return false;
    }
    field.multiply(point, x, point, x, work, FIRST);
    field.add(work, FIRST, Constants.A, (short) 0, work, FIRST);
    field.multiply(work, FIRST, point, x, work, FIRST);
    field.add(work, FIRST, Constants.B, (short) 0, work, FIRST);
    field.multiply(point, y, point, y, work, SECOND);
    return Util.arrayCompare(work, FIRST, work, SECOND, SCALAR) == 0;
  }

  /** The point is on the curve, and k is above zero and below q. */
  void multiply(byte[] k, short kAt, byte[] point, short at, byte[] out, short outAt) {
    setDomain(scalar);
    scalar.setS(k, kAt, SCALAR);
    ecdh.init(scalar);
    ecdh.generateSecret(point, at, POINT, out, outAt);
    scalar.clearKey();
  }

  /** Draws k, and writes k G. */
  void draw(byte[] k, short kAt, byte[] out, short outAt) {
    do {
      random.nextBytes(k, kAt, SCALAR);
    } while (Modulus.isZero(k, kAt) || !order.exceeds(k, kAt));
    multiply(k, kAt, Constants.G, (short) 0, out, outAt);
  }

  /**
   * Whether t + e = z, for points of the curve: that is, whether t, e and -z are on one line.
   * Points that share an x are refused, which an honest proof meets with a chance of 2^-254.
   */
  boolean isSum(byte[] ts, short t, byte[] others, short e, short z) {
    field.subtract(others, (short) (z + X), others, (short) (e + X), work, FIRST);
    field.subtract(others, (short) (z + X), ts, (short) (t + X), work, SECOND);
    field.subtract(others, (short) (e + X), ts, (short) (t + X), work, THIRD);
    if (Modulus.isZero(work, FIRST)
        || Modulus.isZero(work, SECOND)
        || Modulus.isZero(work, THIRD)) {
      return false;
    }
    field.subtract(ts, (short) (t + Y), others, (short) (e + Y), work, FIRST);
    field.multiply(work, FIRST, work, SECOND, work, FIRST);
    field.add(others, (short) (z + Y), ts, (short) (t + Y), work, SECOND);
    field.multiply(work, SECOND, work, THIRD, work, SECOND);
    return Util.arrayCompare(work, FIRST, work, SECOND, SCALAR) == 0;
  }
}
