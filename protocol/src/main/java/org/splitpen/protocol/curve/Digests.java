package org.splitpen.protocol.curve;

import java.math.BigInteger;

/** ECDSA signs a number, and many digests give the same: with zeros before, or any bytes after. */
public final class Digests {
  private Digests() {}

  public static BigInteger number(Curve curve, byte[] digest) {
    return new BigInteger(1, Scalar.ofDigest(curve, digest).encode());
  }
}
