package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.UnaryOperator;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** The two secret primes of a modulus, and what only their owner can compute. */
public final class Factors implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final byte[] p;
  private final byte[] q;
  private final byte[] inverseOfQ;
  private final BigInteger modulus;

  /** Copies them. */
  public Factors(byte[] p, byte[] q) {
    this.p = secrets.own(p.clone());
    this.q = secrets.own(q.clone());
    try (var work = new Bignums()) {
      modulus = work.of(p).times(work.of(q)).reveal();
      inverseOfQ = secrets.own(work.of(q).inverseMod(work.of(p)).bytes(p.length));
    }
  }

  public static Factors generate(Sizes sizes) {
    try (var secrets = new Secrets()) {
      return new Factors(
          secrets.own(Primes.blum(sizes.primeBits())), secrets.own(Primes.blum(sizes.primeBits())));
    }
  }

  public BigInteger modulus() {
    return modulus;
  }

  /** The arrays themselves, which end with this object. */
  List<byte[]> primes() {
    return List.of(p, q);
  }

  Bignum phi(Bignums work) {
    return work.of(p).minus(ONE).times(work.of(q).minus(ONE));
  }

  /** A secret exponent, which ends with this object. */
  byte[] exponent(Bignums work, Bignum value) {
    return secrets.own(value.mod(phi(work)).bytes(p.length + q.length));
  }

  /** A power that is to be published. Several threads may ask at once. */
  BigInteger power(BigInteger unit, byte[] exponent) {
    try (var work = new Bignums()) {
      UnaryOperator<Bignum> modulo =
          prime -> work.of(unit).power(work.of(exponent).mod(prime.minus(ONE)), prime);
      return join(work, modulo.apply(work.of(p)), modulo.apply(work.of(q))).reveal();
    }
  }

  /** The plaintext between -N/2 and N/2, modulo the curve's order. */
  public SecretScalar decrypt(BigInteger ciphertext, Curve curve, SecureRandom random) {
    try (var work = new Bignums();
        var coins = Coins.fresh(curve, random)) {
      // The sender chose the plaintext, and must not learn from our time how it compares with p.
      Bignum blind = coins.below(work, work.of(modulus), modulus.bitLength());
      Bignum c = blind.times(modulus).plus(ONE).times(ciphertext);
      Bignum blinded =
          join(
              work,
              plaintextModulo(work.of(p), work.of(q), c),
              plaintextModulo(work.of(q), work.of(p), c));
      BigInteger half = modulus.shiftRight(1);
      return blinded
          .plus(half.add(modulus))
          .minus(blind)
          .mod(modulus)
          .modOrder(curve)
          .subtract(Scalar.of(curve, half));
    }
  }

  /** c^(p-1) = 1 - m p q, modulo p^2. */
  private static Bignum plaintextModulo(Bignum p, Bignum q, Bignum c) {
    Bignum less = p.minus(ONE);
    Bignum multiple = c.power(less, p.times(p)).minus(ONE).dividedBy(p);
    return multiple.times(q.times(less).inverseMod(p)).mod(p);
  }

  private Bignum join(Bignums work, Bignum modP, Bignum modQ) {
    // N is added so that no branch shows which of the two is larger.
    Bignum steps = modP.plus(modulus).minus(modQ).times(work.of(inverseOfQ)).mod(work.of(p));
    return steps.times(work.of(q)).plus(modQ);
  }

  @Override
  public void close() {
    secrets.close();
  }
}
