package org.splitpen.cli.audit;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A digest that a signature of some file would have been made on; {@code of} says which. */
record Digest(String of, String hex) {
  /** Some tools cut a long digest to the size of the curve, which is at least 256 bits. */
  private static final int SHORTEST_CUT = 64;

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

  /** What every record of it starts with. */
  String start() {
    return hex.substring(0, Math.min(hex.length(), SHORTEST_CUT));
  }

  boolean is(@Nullable String recorded) {
    return recorded != null && hex.startsWith(recorded) && recorded.startsWith(start());
  }
}
