package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * Arithmetic on 32 big-endian bytes, which the public API does not have. No branch or index depends
 * on an operand. Operands are below the modulus, and a result may take the place of either.
 */
final class Modulus {
  private final byte[] modulus;

  /** 2^512 mod m, which undoes the division of two Montgomery products. */
  private final byte[] undo = new byte[SCALAR];

  /** -1/m mod 256. */
  private final short inverse;

  /** Two bytes of carry, and then a number. */
  private final byte[] sum =
      JCSystem.makeTransientByteArray((short) (SCALAR + 2), JCSystem.CLEAR_ON_RESET);

  /** The modulus is odd, and above 2^255. */
  Modulus(byte[] modulus) {
    this.modulus = modulus;
    short found = 1;
    while ((byte) (found * modulus[SCALAR - 1]) != -1) {
      found = (short) (found + 2);
    }
    inverse = found;
    byte[] power = JCSystem.makeTransientByteArray(SCALAR, JCSystem.CLEAR_ON_RESET);
    power[SCALAR - 1] = 1;
    for (short i = 0; i < 512; i++) {
      add(power, (short) 0, power, (short) 0, power, (short) 0);
    }
    Util.arrayCopy(power, (short) 0, undo, (short) 0, SCALAR);
  }

  /** Compares without a sign, which {@code Util.arrayCompare} does not. */
  static boolean isBelow(byte[] x, short at, byte[] y, short yAt, short length) {
    return borrow(x, at, y, yAt, length) != 0;
  }

  private static short borrow(byte[] x, short at, byte[] y, short yAt, short length) {
    short borrow = 0;
    for (short i = (short) (length - 1); i >= 0; i--) {
      borrow =
          (short)
              ((short) ((x[(short) (at + i)] & 0xff) - (y[(short) (yAt + i)] & 0xff) + borrow)
                  >> 8);
    }
    return borrow;
  }

  static boolean isZero(byte[] x, short at) {
    byte any = 0;
    for (short i = 0; i < SCALAR; i++) {
      any |= x[(short) (at + i)];
    }
    return any == 0;
  }

  boolean exceeds(byte[] x, short at) {
    return isBelow(x, at, modulus, (short) 0, SCALAR);
  }

  /** Any 32 bytes. */
  void reduce(byte[] x, short at, byte[] out, short outAt) {
    Util.arrayCopyNonAtomic(x, at, sum, (short) 2, SCALAR);
    sum[1] = 0;
    finish(out, outAt);
  }

  void add(byte[] x, short at, byte[] y, short yAt, byte[] out, short outAt) {
    short carry = 0;
    for (short i = SCALAR - 1; i >= 0; i--) {
      carry += (short) ((x[(short) (at + i)] & 0xff) + (y[(short) (yAt + i)] & 0xff));
      sum[(short) (i + 2)] = (byte) carry;
      carry >>= 8;
    }
    sum[1] = (byte) carry;
    finish(out, outAt);
  }

  void subtract(byte[] x, short at, byte[] y, short yAt, byte[] out, short outAt) {
    short carry = 0;
    for (short i = SCALAR - 1; i >= 0; i--) {
      carry +=
          (short)
              ((modulus[i] & 0xff) + (x[(short) (at + i)] & 0xff) - (y[(short) (yAt + i)] & 0xff));
      sum[(short) (i + 2)] = (byte) carry;
      carry >>= 8;
    }
    sum[1] = (byte) carry;
    finish(out, outAt);
  }

  void multiply(byte[] x, short at, byte[] y, short yAt, byte[] out, short outAt) {
    montgomery(x, at, y, yAt, out, outAt);
    shiftUp(out, outAt);
  }

  /** Multiplies by 2^256, in place. */
  void shiftUp(byte[] x, short at) {
    montgomery(x, at, undo, (short) 0, x, at);
  }

  /** x y / 2^256, a byte of x at a time. */
  private void montgomery(byte[] x, short at, byte[] y, short yAt, byte[] out, short outAt) {
    Util.arrayFillNonAtomic(sum, (short) 0, (short) sum.length, (byte) 0);
    for (short i = SCALAR - 1; i >= 0; i--) {
      addMultiple(y, yAt, (short) (x[(short) (at + i)] & 0xff));
      addMultiple(modulus, (short) 0, (short) ((short) (sum[SCALAR + 1] * inverse) & 0xff));
      Util.arrayCopyNonAtomic(sum, (short) 0, sum, (short) 1, (short) (SCALAR + 1));
      sum[0] = 0;
    }
    finish(out, outAt);
  }

  private void addMultiple(byte[] y, short at, short factor) {
    // At most 255 * 255 + 2 * 255, which just fits in a short that is read without its sign.
    short carry = 0;
    for (short i = SCALAR + 1; i >= 0; i--) {
      carry += (short) (sum[i] & 0xff);
      if (i >= 2) {
        carry += (short) (factor * (short) (y[(short) (at + i - 2)] & 0xff));
      }
      sum[i] = (byte) carry;
      carry = (short) ((short) (carry >> 8) & 0xff);
    }
  }

  /** Takes the modulus from a sum that is below twice it, unless the sum is below it. */
  private void finish(byte[] out, short outAt) {
    short mask =
        (short)
            ~(short) ((short) (sum[1] + borrow(sum, (short) 2, modulus, (short) 0, SCALAR)) >> 8);
    short borrow = 0;
    for (short i = SCALAR - 1; i >= 0; i--) {
      borrow += (short) ((sum[(short) (i + 2)] & 0xff) - (modulus[i] & mask & 0xff));
      out[(short) (outAt + i)] = (byte) borrow;
      borrow >>= 8;
    }
    Util.arrayFillNonAtomic(sum, (short) 0, (short) sum.length, (byte) 0);
  }
}
