package org.splitpen.protocol;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Writer;

/** One of the parties that hold a share of a key: its index, and its P-256 identity key. */
public final class Holder {
  /** The coordinator's index. Cosigners count from 2. */
  public static final int COORDINATOR = 1;

  /** The most holders that a key can have. */
  public static final int MAX = 8;

  /** The length of an identity key. */
  public static final int IDENTITY_BYTES = 91;

  /** A SubjectPublicKeyInfo for P-256, up to the point. One key has one fingerprint. */
  private static final byte[] PREFIX =
      HexFormat.of().parseHex("3059301306072a8648ce3d020106082a8648ce3d030107034200");

  private final int index;
  private final byte[] identity;
  private final Point key;

  /**
   * Takes the identity key as a DER SubjectPublicKeyInfo, with a named curve and an uncompressed
   * point.
   *
   * @throws IllegalArgumentException if it is anything else, or the index is out of range
   */
  public Holder(int index, byte[] identity) {
    this.index = index;
    this.identity = identity.clone();
    if (index < COORDINATOR || index > MAX) {
      throw new IllegalArgumentException("a holder's index is 1 to " + MAX);
    }
    key =
        Optional.of(identity)
            .filter(it -> Arrays.mismatch(it, PREFIX) == PREFIX.length)
            .flatMap(
                it -> Point.decode(Curve.P256, Arrays.copyOfRange(it, PREFIX.length, it.length)))
            .orElseThrow(() ->
                new IllegalArgumentException("an identity key is a P-256 SubjectPublicKeyInfo"));
  }

  public static Holder of(int index, Point key) {
    return new Holder(index, new Writer().bytes(PREFIX).point(key).finish());
  }

  public int index() {
    return index;
  }

  public Point key() {
    return key;
  }

  /** The identity key, as a DER SubjectPublicKeyInfo. */
  public byte[] identity() {
    return identity.clone();
  }

  /** The SHA-256 of {@link #identity}, in lower-case hexadecimal. */
  public String fingerprint() {
    return HexFormat.of().formatHex(sha256(identity));
  }

  /** Whether this holder's {@link IdentitySigner} made the signature. */
  public boolean hasSigned(byte[] message, byte[] signature) {
    return Signature.isValid(key, sha256(message), signature);
  }

  private static byte[] sha256(byte[] bytes) {
    return Transcript.newDigest(Curve.P256).digest(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Holder that
        && index == that.index
        && Arrays.equals(identity, that.identity);
  }

  @Override
  public int hashCode() {
    return 31 * index + Arrays.hashCode(identity);
  }

  @Override
  public String toString() {
    return "holder " + index + " (" + fingerprint() + ")";
  }
}
