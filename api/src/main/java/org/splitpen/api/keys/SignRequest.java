package org.splitpen.api.keys;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;

/**
 * A request for one signature.
 *
 * @param digest 1 to 128 bytes, in hex
 * @param signedRequest the client's own signature on it, which a cosigner's policy may demand
 */
public record SignRequest(String digest, @Nullable String pin, @Nullable String signedRequest) {
  public SignRequest(String digest, @Nullable String pin) {
    this(digest, pin, null);
  }

  /** The bytes of a digest in hex. */
  public static byte[] digestOf(String hex) {
    if (hex.isEmpty() || hex.length() > 2 * Limits.DIGEST_BYTES) {
      throw Problem.badRequest(
          "a digest has 1 to %d bytes".formatted(Limits.DIGEST_BYTES),
          "hash the message, and send the hash");
    }
    try {
      return HexFormat.of().parseHex(hex);
    } catch (IllegalArgumentException _) {
      throw Problem.badRequest("the digest is not in hex", "send two hex digits for each byte");
    }
  }

  @Override
  public String toString() {
    return "SignRequest[" + digest + "]";
  }
}
