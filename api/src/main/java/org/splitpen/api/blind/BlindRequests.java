package org.splitpen.api.blind;

import org.jspecify.annotations.Nullable;

/**
 * The bodies of a blind signature's two requests (docs/blind.md). Points and scalars are in hex.
 */
public final class BlindRequests {
  private BlindRequests() {}

  /** Opens a request. */
  public record Opening(@Nullable String pin) {
    @Override
    public String toString() {
      return "Opening[hidden]";
    }
  }

  /** {@code nonce} is R', uncompressed. */
  public record Opened(String id, String nonce) {}

  /**
   * {@code blinded} is m', which stands for the digest in {@code signedRequest} and in the logs.
   */
  public record Blinded(String blinded, @Nullable String signedRequest) {}

  /** The holders' s. */
  public record Answered(String s) {}
}
