package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.SecretInteger;

/** Secret powers of one unit: g^x is g^(x + shift) / g^shift, and the divisor is kept. */
final class Powers {
  private final Map<BigInteger, BigInteger> corrections = new ConcurrentHashMap<>();
  private final Ring ring;
  private final BigInteger unit;

  Powers(Ring ring, BigInteger unit) {
    this.ring = ring;
    this.unit = unit;
  }

  Bignum to(Bignums work, SecretInteger exponent) {
    Bignum modulus = work.of(ring.modulus());
    return work.of(unit)
        .power(exponent.shifted(work), modulus)
        .times(corrections.computeIfAbsent(exponent.shift(), it -> ring.power(unit, it.negate())))
        .mod(modulus);
  }
}
