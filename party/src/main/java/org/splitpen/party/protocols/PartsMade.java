package org.splitpen.party.protocols;

import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * How far a holder is with the slow parts of a key's material.
 *
 * @param mustMove it makes none, since the key must leave its protocol
 */
public record PartsMade(int made, int of, boolean mustMove) {
  public static final PartsMade MUST_MOVE = new PartsMade(0, 0, true);

  public static PartsMade read(Reader in) throws PeerFault {
    int made = in.u8();
    int of = in.u8();
    int mustMove = in.u8();
    in.end();
    in.require(made <= of && mustMove <= 1);
    return new PartsMade(made, of, mustMove == 1);
  }

  public byte[] encode() {
    return new Writer().u8(made).u8(of).u8(mustMove ? 1 : 0).finish();
  }

  public boolean isReady() {
    return made == of;
  }
}
