package org.splitpen.card.applet;

import static org.splitpen.card.applet.Constants.KEY_ID;
import static org.splitpen.card.applet.Constants.POINT;
import static org.splitpen.card.applet.Constants.SCALAR;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.OwnerPIN;
import javacard.framework.Util;

/** The commands, and the order that they must come in (docs/card-protocol.md). */
public final class CardApplet extends Applet {
  private static final byte VERSION = 1;
  private static final byte CLASS = (byte) 0x80;

  private static final byte STATUS = 0x10;
  private static final byte ENROL = 0x20;
  private static final byte VERIFY = 0x30;
  private static final byte OFFER = 0x40;
  private static final byte AGREE = 0x42;
  private static final byte LOAD = 0x50;
  private static final byte SIGN = 0x52;

  // The steps of a session. Each part of a request takes it one above VERIFIED.
  private static final byte IDLE = 0;
  private static final byte OFFERED = 1;
  private static final byte VERIFIED = 2;

  private static final byte PARTS = 3;
  private static final short PART_BYTES = 193;
  private static final byte PIN_TRIES = 5;
  private static final byte SHORTEST_PIN = 4;
  private static final byte LONGEST_PIN = 64;
  private static final short LONGEST_DIGEST = 128;
  private static final short SHORTEST_DER = 8;
  private static final short LONGEST_DER = 72;
  private static final short DATA = ISO7816.OFFSET_CDATA;

  private final byte[] step =
      JCSystem.makeTransientByteArray((short) 1, JCSystem.CLEAR_ON_DESELECT);
  private final OwnerPIN pin = new OwnerPIN(PIN_TRIES, LONGEST_PIN);
  private final Curve curve = new Curve();
  private final Transcript hash = new Transcript();
  private final Ledger ledger = new Ledger();
  private final Wrapping wrapping = new Wrapping();
  private final Provisioning provisioning = new Provisioning(curve, hash);
  private final Signer signer = new Signer(curve, hash, ledger, wrapping);
  private boolean enrolled;

  private CardApplet() {}

  public static void install(byte[] parameters, short at, byte length) {
    new CardApplet().register();
  }

  @Override
  public void process(APDU apdu) {
    if (selectingApplet()) {
      step[0] = IDLE;
      provisioning.makeIdentity();
      wrapping.eraseOld();
      return;
    }
    byte[] buffer = apdu.getBuffer();
    Status.require(buffer[ISO7816.OFFSET_CLA] == CLASS, ISO7816.SW_CLA_NOT_SUPPORTED);
    byte instruction = buffer[ISO7816.OFFSET_INS];
    byte part = buffer[ISO7816.OFFSET_P1];
    boolean isPart = instruction == LOAD && part > 0 && part < PARTS;
    Status.require(
        (part == 0 || isPart) && buffer[ISO7816.OFFSET_P2] == 0, ISO7816.SW_INCORRECT_P1P2);
    short length = run(instruction, part, apdu);
    if (length > 0) {
      apdu.setOutgoingAndSend((short) 0, length);
    }
  }

  /** Returns the length of the answer, which is at the start of the buffer. */
  @SuppressWarnings("StatementSwitchToExpressionSwitch") // The converter takes Java 8.
  private short run(byte instruction, byte part, APDU apdu) {
    byte[] buffer = apdu.getBuffer();
    switch (instruction) {
      case STATUS:
        return status(buffer);
      case ENROL:
        return enrol(
            buffer,
            receive(
                apdu,
                (short) (POINT + KEY_ID + SHORTEST_PIN),
                (short) (POINT + KEY_ID + LONGEST_PIN)));
      case VERIFY:
        return verify(buffer, receive(apdu, SHORTEST_PIN, LONGEST_PIN));
      case OFFER:
        receive(apdu, SCALAR, SCALAR);
        return offer(buffer);
      case AGREE:
        return agree(
            buffer, receive(apdu, (short) (POINT + SHORTEST_DER), (short) (POINT + LONGEST_DER)));
      case LOAD:
        return load(part, apdu);
      case SIGN:
        return sign(buffer, receive(apdu, (short) 1, LONGEST_DIGEST));
      default:
        ISOException.throwIt(ISO7816.SW_INS_NOT_SUPPORTED);
        return 0;
    }
  }

  private static short receive(APDU apdu, short least, short most) {
    short length = (short) (apdu.getBuffer()[ISO7816.OFFSET_LC] & 0xff);
    Status.require(length >= least && length <= most, ISO7816.SW_WRONG_LENGTH);
    short have = apdu.setIncomingAndReceive();
    for (short more = have; have < length && more > 0; have += more) {
      more = apdu.receiveBytes((short) (DATA + have));
    }
    Status.require(have == length, ISO7816.SW_WRONG_LENGTH);
    return length;
  }

  private short status(byte[] buffer) {
    buffer[0] = VERSION;
    buffer[1] = (byte) (wrapping.hasKeys() ? 2 : enrolled ? 1 : 0);
    buffer[2] = pin.getTriesRemaining();
    provisioning.identity.getW(buffer, (short) 3);
    return Util.arrayCopyNonAtomic(
        ledger.bytes, (short) 0, buffer, (short) (3 + POINT), Ledger.BYTES);
  }

  private short enrol(byte[] buffer, short length) {
    Status.require(!enrolled, Status.OUT_OF_ORDER);
    Status.require(curve.contains(buffer, DATA), Status.BAD_POINT);
    provisioning.cosigner.setW(buffer, DATA, POINT);
    ledger.setKeyId(buffer, (short) (DATA + POINT));
    pin.update(buffer, (short) (DATA + POINT + KEY_ID), (byte) (length - POINT - KEY_ID));
    // Last, and one write: nothing reads the others until it is made.
    enrolled = true;
    return 0;
  }

  private short verify(byte[] buffer, short length) {
    Status.require(enrolled, Status.OUT_OF_ORDER);
    Status.require(pin.getTriesRemaining() > 0, Status.BLOCKED);
    step[0] = IDLE;
    boolean right = pin.check(buffer, DATA, (byte) length);
    Status.require(right, (short) (Status.WRONG_PIN | pin.getTriesRemaining()));
    step[0] = VERIFIED;
    return 0;
  }

  private short offer(byte[] buffer) {
    Status.require(enrolled, Status.OUT_OF_ORDER);
    step[0] = IDLE;
    short length = provisioning.offer(buffer, DATA, ledger, buffer);
    step[0] = OFFERED;
    return length;
  }

  /** A signature ends the offer, so the old keys have made none that the cosigner has not seen. */
  private short agree(byte[] buffer, short length) {
    Status.require(step[0] == OFFERED, Status.OUT_OF_ORDER);
    step[0] = IDLE;
    provisioning.agree(buffer, DATA, length, wrapping);
    return 0;
  }

  private short load(byte part, APDU apdu) {
    short at = (short) (part * PART_BYTES);
    short length = part == PARTS - 1 ? (short) (Signer.REQUEST_BYTES - at) : PART_BYTES;
    receive(apdu, length, length);
    requireStep((byte) (VERIFIED + part));
    Util.arrayCopyNonAtomic(apdu.getBuffer(), DATA, signer.request, at, length);
    step[0]++;
    return 0;
  }

  /** Whatever comes of it, the next request needs the PIN again. */
  private short sign(byte[] buffer, short length) {
    requireStep((byte) (VERIFIED + PARTS));
    step[0] = IDLE;
    pin.reset();
    try {
      return signer.sign(buffer, DATA, length);
    } finally {
      signer.wipe();
    }
  }

  private void requireStep(byte expected) {
    Status.require(step[0] >= VERIFIED, ISO7816.SW_SECURITY_STATUS_NOT_SATISFIED);
    Status.require(step[0] == expected && wrapping.hasKeys(), Status.OUT_OF_ORDER);
  }
}
