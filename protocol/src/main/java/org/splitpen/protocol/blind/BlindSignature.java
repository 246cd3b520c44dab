package org.splitpen.protocol.blind;

import java.util.Arrays;
import java.util.Optional;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Writer;

/** (R, s'), with s' G = h Q + r R. */
public record BlindSignature(Point nonce, Scalar s) {
  private static final int VERSION = 1;

  /** Accepts only what {@link #encode} writes. */
  public static Optional<BlindSignature> decode(Curve curve, byte[] encoded) {
    int end = 1 + curve.compressedPointBytes();
    if (encoded.length != end + curve.scalarBytes() || encoded[0] != VERSION) {
      return Optional.empty();
    }
    return Point.decompress(curve, Arrays.copyOfRange(encoded, 1, end))
        .flatMap(nonce ->
            Scalar.decode(curve, Arrays.copyOfRange(encoded, end, encoded.length))
                .map(s -> new BlindSignature(nonce, s)));
  }

  public byte[] encode() {
    return new Writer().u8(VERSION).bytes(nonce.compress()).scalar(s).finish();
  }

  /** {@code digest} is the message's SHA-256. */
  public boolean verifies(Point key, byte[] digest) {
    Scalar r = nonce.xModOrder();
    return !r.isZero() && Joint.answers(s, challenge(key, nonce, digest), key, r, nonce);
  }

  /** h. */
  static Scalar challenge(Point key, Point nonce, byte[] digest) {
    return Transcript.labelled(key.curve(), "blind").add(key).add(nonce).add(digest).toScalar();
  }
}
