package org.splitpen.protocol.card;

import java.util.Arrays;
import java.util.List;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * What a card has done in its life.
 *
 * @param last the highest number that it has taken
 * @param signed the number of its last signature, whose r it keeps in case its answer was lost
 * @param record a hash of all its signatures
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record CardLedger(KeyId key, int last, int signatures, int signed, Scalar r, byte[] record) {
  public static CardLedger read(Reader in) throws PeerFault {
    return new CardLedger(
        KeyId.of(in.bytes(KeyId.BYTES)),
        in.u32(),
        in.u32(),
        in.u32(),
        in.scalar(Curve.P256),
        in.bytes(Curve.P256.hashBytes()));
  }

  public byte[] encode() {
    return new Writer()
        .bytes(key.bytes())
        .u32(last)
        .u32(signatures)
        .u32(signed)
        .scalar(r)
        .bytes(record)
        .finish();
  }

  /**
   * Whether these signatures, and no others, were made since the card had that count and record.
   */
  public boolean follows(int signaturesBefore, byte[] recordBefore, List<Entry> log) {
    byte[] chained = recordBefore;
    for (Entry entry : log) {
      chained =
          Transcript.labelled(Curve.P256, "card-record")
              .add(chained)
              .add(new Writer().u32(entry.number).finish())
              .add(entry.digest)
              .add(entry.r.encode())
              .toBytes();
    }
    return signaturesBefore + log.size() == signatures && Arrays.equals(chained, record);
  }

  /** One signature in a coordinator's log. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  public record Entry(int number, byte[] digest, Scalar r) {
    public static final int MAX_BYTES = 6 + Protocol.MAX_DIGEST_BYTES + 32;

    public static List<Entry> readAll(Reader in) throws PeerFault {
      List<Entry> log =
          in.list(
              in.u16(),
              () ->
                  new Entry(in.u32(), in.sized(Protocol.MAX_DIGEST_BYTES), in.scalar(Curve.P256)));
      in.end();
      return log;
    }

    public static byte[] encode(List<Entry> log) {
      var out = new Writer().u16(log.size());
      log.forEach(it -> out.u32(it.number).sized(it.digest).scalar(it.r));
      return out.finish();
    }
  }
}
