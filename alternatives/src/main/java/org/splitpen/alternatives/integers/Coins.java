package org.splitpen.alternatives.integers;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** One step's randomness, from one seed. Closing this wipes all that was drawn. */
public final class Coins implements Wipeable {
  /** Reducing this many more bytes leaves a bias below 2^-128. */
  private static final int SURPLUS_BYTES = 16;

  private final Secrets secrets = new Secrets();
  private final Curve curve;
  private final byte[] seed;
  private long draws;

  public Coins(Curve curve, Transcript seed) {
    this.curve = curve;
    this.seed = secrets.own(seed.toBytes());
  }

  public static Coins fresh(Curve curve, SecureRandom random) {
    try (var secrets = new Secrets()) {
      return new Coins(
          curve, Transcript.labelled(curve, "coins").add(secrets.draw(curve.hashBytes(), random)));
    }
  }

  public SecretScalar scalar() {
    return own(next().toSecretScalar());
  }

  /** Uniform from {@code low} up to, but without, {@code high}. */
  public SecretInteger between(BigInteger low, BigInteger high) {
    try (var work = new Bignums()) {
      Bignum value = below(work, work.of(high.subtract(low)), high.subtract(low).bitLength());
      return own(SecretInteger.of(value.plus(low), low.abs().max(high)));
    }
  }

  /** Uniform below a bound that may be secret, and has at most this many bits. */
  public Bignum below(Bignums work, Bignum bound, int bits) {
    return work.of(secrets.own(next().expand(bits / Byte.SIZE + 1 + SURPLUS_BYTES))).mod(bound);
  }

  public <T extends Wipeable> T own(T secret) {
    return secrets.own(secret);
  }

  private Transcript next() {
    return Transcript.labelled(curve, "coins/draw").add(seed).add(draws++);
  }

  @Override
  public void close() {
    secrets.close();
  }
}
