package org.splitpen.protocol.memory;

import java.security.SecureRandom;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.IdentitySigner;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.proof.Transcript;

/** A throwaway identity key, with no HSM. It signs by libcrypto, as SoftHSM does. */
public final class SoftwareIdentity implements IdentitySigner {
  private static final Curve CURVE = Curve.P256;

  private final SecureRandom random;
  private final SecretScalar key;

  public SoftwareIdentity(SecureRandom random) {
    this.random = random;
    this.key = SecretScalar.random(CURVE, random);
  }

  public Holder asHolder(int index) {
    return Holder.of(index, key.timesBase());
  }

  @Override
  public byte[] sign(byte[] message) {
    Scalar h = Scalar.ofDigest(CURVE, Transcript.newDigest(CURVE).digest(message));
    try (SecretScalar k = SecretScalar.random(CURVE, random)) {
      Scalar r = k.timesBase().xModOrder();
      return Signature.der(r, key.secretCopy().multiply(r).add(h).multiply(k.invert()).reveal());
    }
  }
}
