package org.splitpen.cli.audit;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.audit.DigestStart;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Digests;

/**
 * A digest that a signature of some file would have been made on.
 *
 * @param of which hash, or which signature in a JAR
 * @param starts every record of it starts with one of these, after any zero bytes
 */
record Digest(String of, String hex, List<String> starts) {
  private static final int START_DIGITS = 32;

  Digest(String of, String hex) {
    this(of, hex, startsOf(hex));
  }

  /** The digests of one content by each of these hashes. */
  static List<Digest> all(InputStream content, List<String> hashes) throws IOException {
    List<MessageDigest> states = hashes.stream().map(Digest::begin).toList();
    byte[] block = new byte[1 << 16];
    for (int count = content.read(block); count >= 0; count = content.read(block)) {
      for (MessageDigest state : states) {
        state.update(block, 0, count);
      }
    }
    return states.stream()
        .map(it -> new Digest(it.getAlgorithm(), HexFormat.of().formatHex(it.digest())))
        .toList();
  }

  static MessageDigest begin(String hash) {
    try {
      return MessageDigest.getInstance(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("our Java runtime has SHA-2 and SHA-3", e);
    }
  }

  /** Whether signing the recorded digest, on some curve, is signing this one. */
  boolean is(String recorded) {
    return starts.stream().anyMatch(start -> DigestStart.matches(recorded, start))
        && Stream.of(Curve.values())
            .anyMatch(curve -> number(curve, recorded).equals(number(curve, hex)));
  }

  // Whoever wants a signature to go unnoticed sends its number spelt otherwise: plus the order, or
  // moved up to fill the last byte on P-521.
  private static List<String> startsOf(String hex) {
    var starts = new LinkedHashSet<String>();
    for (Curve curve : Curve.values()) {
      BigInteger order = curve.order().value();
      int bits = order.bitLength();
      for (BigInteger it = number(curve, hex); it.bitLength() <= bits; it = it.add(order)) {
        starts.add(start(it));
        starts.add(start(it.shiftLeft(-bits & 7)));
      }
    }
    return List.copyOf(starts);
  }

  private static String start(BigInteger number) {
    String digits = DigestStart.withoutZeros(HexFormat.of().formatHex(number.toByteArray()));
    return digits.substring(0, Math.min(digits.length(), START_DIGITS));
  }

  private static BigInteger number(Curve curve, String hex) {
    return Digests.number(curve, HexFormat.of().parseHex(hex));
  }
}
