package org.splitpen.protocol.card;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.wire.Writer;

/** The card's commands, as bytes. */
public final class Commands {
  public static final int SHORTEST_PIN = 4;
  public static final int LONGEST_PIN = 64;

  /** A wrapped presignature, and then R1 with its proof. */
  public static final int REQUEST_BYTES = Wrapper.WRAPPED_BYTES + Nonce.bytes(Curve.P256);

  private static final int PART_BYTES = 193;

  private Commands() {}

  public static byte[] select() {
    return HexFormat.of().parseHex("00a404000af053706c697470656e01");
  }

  public static byte[] status() {
    return new byte[] {(byte) 0x80, 0x10, 0, 0, 0};
  }

  public static byte[] enrol(Point cosigner, KeyId key, byte[] pin) {
    return command(0x20, 0, new Writer().point(cosigner).bytes(key.bytes()).bytes(pin).finish())
        .finish();
  }

  public static byte[] verify(byte[] pin) {
    return command(0x30, 0, pin).finish();
  }

  public static byte[] offer(byte[] nonce) {
    return command(0x40, 0, nonce).u8(0).finish();
  }

  public static byte[] agree(byte[] answer) {
    return command(0x42, 0, answer).finish();
  }

  public static List<byte[]> load(byte[] request) {
    return IntStream.range(0, Math.ceilDiv(request.length, PART_BYTES))
        .mapToObj(i ->
            command(
                    0x50,
                    i,
                    Arrays.copyOfRange(
                        request, i * PART_BYTES, Math.min(request.length, (i + 1) * PART_BYTES)))
                .finish())
        .toList();
  }

  public static byte[] sign(byte[] digest) {
    return command(0x52, 0, digest).u8(0).finish();
  }

  private static Writer command(int instruction, int part, byte[] data) {
    return new Writer().u8(0x80).u8(instruction).u8(part).u8(0).u8(data.length).bytes(data);
  }
}
