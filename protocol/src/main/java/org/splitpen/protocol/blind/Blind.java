package org.splitpen.protocol.blind;

import java.util.List;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.KeyType;

/** The type of a key that signs blindly. It has no link to make ECDSA on. */
public final class Blind implements KeyType {
  public static final String NAME = "blind";

  @Override
  public String name() {
    return NAME;
  }

  /** The curves whose hash is SHA-256. */
  @Override
  public List<Curve> curves() {
    return List.of(Curve.P256, Curve.SECP256K1);
  }

  /** With a third, two pairs could each have a request open, and overlapping requests forge. */
  @Override
  public int mostHolders() {
    return 2;
  }
}
