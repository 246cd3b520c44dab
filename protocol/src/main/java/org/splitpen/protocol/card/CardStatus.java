package org.splitpen.protocol.card;

import java.util.Optional;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.wire.Reader;

/** A card's answer to STATUS, which is not signed. */
public record CardStatus(
    boolean enrolled, boolean provisioned, int pinTries, Point publicKey, CardLedger ledger) {
  private static final int VERSION = 1;

  /** Empty for anything but this version's. */
  public static Optional<CardStatus> decode(byte[] answer) {
    try {
      var in = new Reader(answer, 0).version(VERSION);
      int phase = in.u8();
      var status =
          new CardStatus(phase > 0, phase > 1, in.u8(), in.point(Curve.P256), CardLedger.read(in));
      in.end();
      return Optional.of(status);
    } catch (ProtocolFailure _) {
      return Optional.empty();
    }
  }

  /** As for a party: the SHA-256 of its key's SubjectPublicKeyInfo. */
  public static String fingerprint(Point publicKey) {
    return Holder.of(Holder.MAX, publicKey).fingerprint();
  }

  public String fingerprint() {
    return fingerprint(publicKey);
  }
}
