package org.splitpen.protocol.rounds;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * What a message is, and what it is for (section 6). A reply repeats its request's header, with one
 * bit set. A header that matches nothing is out of step; only what follows one can be a fault.
 *
 * @param id the pair's id, the sid or the bid, in hexadecimal
 * @param number the round, the batch counter or the presignature's index, or else zero
 */
public record Header(Kind kind, String id, long number) {
  private static final int VERSION = 1;
  private static final int REPLY = 0x80;

  public enum Kind {
    HELLO(1),
    /** The rounds of opening that a protocol has, such as the base OTs. */
    SET_UP(2),
    /** M0 and M1. */
    EXTEND(3),
    /** M2 and M3. */
    MULTIPLY(4),
    /** M4 and M5. */
    PRESIGN(5),
    SIGN(6),
    /** The second round trip of a signature, where a protocol has one. */
    FINISH(7),
    MATERIAL(8);

    private final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  public static Header of(Kind kind, byte[] id, long number) {
    return new Header(kind, HexFormat.of().formatHex(id), number);
  }

  public static int bytes(Curve curve) {
    return 2 + curve.hashBytes() + Long.BYTES;
  }

  public static Header ofRequest(Curve curve, Reader in) throws ProtocolFailure {
    return read(curve, in, 0);
  }

  public void expectReply(Curve curve, Reader in) throws ProtocolFailure {
    if (!equals(read(curve, in, REPLY))) {
      throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
    }
  }

  private static Header read(Curve curve, Reader in, int direction) throws ProtocolFailure {
    if (in.remaining() < bytes(curve)) {
      throw new OutOfStep(OutOfStep.Reason.UNKNOWN_LINK);
    }
    int code = in.version(VERSION).u8();
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(candidate -> (candidate.code | direction) == code)
            .findFirst()
            .orElseThrow(() -> new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER));
    return of(kind, in.bytes(curve.hashBytes()), ByteBuffer.wrap(in.bytes(Long.BYTES)).getLong());
  }

  public Writer request(int bodyBytes) {
    return write(0, bodyBytes);
  }

  public Writer reply(int bodyBytes) {
    return write(REPLY, bodyBytes);
  }

  private Writer write(int direction, int bodyBytes) {
    byte[] idBytes = idBytes();
    var out = new Writer(2 + idBytes.length + Long.BYTES + bodyBytes);
    return out.u8(VERSION).u8(kind.code | direction).bytes(idBytes).u64(number);
  }

  public byte[] idBytes() {
    return HexFormat.of().parseHex(id);
  }
}
