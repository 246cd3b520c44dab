package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.POINT;
import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.JCSystem;
import javacard.framework.Util;
import javacard.security.ECPrivateKey;
import javacard.security.ECPublicKey;
import javacard.security.KeyBuilder;
import javacard.security.Signature;

/**
 * The card's identity, the cosigner's that it has pinned, and their signed ECDH for a wrapping key.
 */
final class Provisioning {
  private static final short OURS = SCALAR;
  private static final short THEIRS = OURS + POINT;
  private static final short SHARED = THEIRS + POINT;

  final ECPublicKey identity = Curve.publicKey();
  final ECPublicKey cosigner = Curve.publicKey();
  private final ECPrivateKey identityKey = Curve.privateKey(KeyBuilder.TYPE_EC_FP_PRIVATE);
  private final Signature ecdsa = Signature.getInstance(Signature.ALG_ECDSA_SHA_256, false);

  /** The cosigner's nonce, both ephemeral points, and room for the shared one. */
  private final byte[] exchange =
      JCSystem.makeTransientByteArray((short) (SHARED + POINT), JCSystem.CLEAR_ON_DESELECT);

  private final byte[] ephemeral =
      JCSystem.makeTransientByteArray(SCALAR, JCSystem.CLEAR_ON_DESELECT);
  private final Curve curve;
  private final Transcript hash;

  Provisioning(Curve curve, Transcript hash) {
    this.curve = curve;
    this.hash = hash;
  }

  /** Runs when the applet is first selected: its transient arrays are not to be touched before. */
  void makeIdentity() {
    if (!identity.isInitialized()) {
      curve.draw(ephemeral, (short) 0, exchange, OURS);
      Curve.setDomain(identityKey);
      identityKey.setS(ephemeral, (short) 0, SCALAR);
      wipeEphemeral();
      identity.setW(exchange, OURS, POINT);
    }
  }

  /**
   * Answers a nonce with a point, the ledger, and a signature on all three. Returns their length.
   */
  short offer(byte[] nonce, short at, Ledger ledger, byte[] out) {
    Util.arrayCopyNonAtomic(nonce, at, exchange, (short) 0, SCALAR);
    curve.draw(ephemeral, (short) 0, exchange, OURS);
    short end = Util.arrayCopyNonAtomic(exchange, OURS, out, (short) 0, POINT);
    end = Util.arrayCopyNonAtomic(ledger.bytes, (short) 0, out, end, Ledger.BYTES);
    ecdsa.init(identityKey, Signature.MODE_SIGN);
    begin(Constants.OFFER);
    return (short) (end + ecdsa.sign(ledger.bytes, (short) 0, Ledger.BYTES, out, end));
  }

  /** Takes the cosigner's point with its signature, and replaces the wrapping keys. */
  void agree(byte[] answer, short at, short length, Wrapping wrapping) {
    Status.require(curve.contains(answer, at), Status.BAD_POINT);
    ecdsa.init(cosigner, Signature.MODE_VERIFY);
    begin(Constants.AGREE);
    Status.require(isSigned(answer, at, length), Status.NOT_AUTHENTIC);
    Util.arrayCopyNonAtomic(answer, at, exchange, THEIRS, POINT);
    curve.multiply(ephemeral, (short) 0, exchange, THEIRS, exchange, SHARED);
    wipeEphemeral();
    hash.begin(Constants.WRAPPING);
    hash.field(exchange, (short) 0, (short) exchange.length);
    hash.finish(exchange, SHARED);
    wrapping.replace(exchange, SHARED);
    Util.arrayFillNonAtomic(exchange, (short) 0, (short) exchange.length, (byte) 0);
  }

  private void wipeEphemeral() {
    Util.arrayFillNonAtomic(ephemeral, (short) 0, SCALAR, (byte) 0);
  }

  private boolean isSigned(byte[] answer, short at, short length) {
    try {
      return ecdsa.verify(
          answer, at, POINT, answer, (short) (at + POINT), (short) (length - POINT));
    } catch (RuntimeException notDer) {
      return false;
    }
  }

  private void begin(byte[] label) {
    ecdsa.update(Constants.DOMAIN, (short) 0, (short) Constants.DOMAIN.length);
    ecdsa.update(label, (short) 0, (short) label.length);
    ecdsa.update(exchange, (short) 0, THEIRS);
  }
}
