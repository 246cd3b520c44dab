package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import java.util.Random;
import org.splitpen.alternatives.TestParts;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;

/** A Paillier key, and a verifier's parameters. */
final class Prover {
  static final Curve CURVE = Curve.P256;
  static final Sizes SIZES = new Sizes(CURVE);
  static final BigInteger Q = Oracle.order(CURVE);
  static final Factors FACTORS = new Factors(TestParts.prime("blum0"), TestParts.prime("blum1"));
  static final Factors SAFE = new Factors(TestParts.prime("safe0"), TestParts.prime("safe1"));
  static final byte[] Y = Seeded.bytes(new Random(1), 300);
  static final BigInteger T = BigInteger.valueOf(49);
  static final RingPedersen RING = new RingPedersen(SAFE.modulus(), SAFE.power(T, Y), T);
  static final PaillierKey KEY = new PaillierKey(FACTORS.modulus());
  static final Setting SETTING = new Setting(SIZES, KEY, RING);

  private Prover() {}

  static BigInteger prime(String name) {
    return new BigInteger(1, TestParts.prime(name));
  }

  static Point point(BigInteger x) {
    return Oracle.scalar(CURVE, x).timesBase();
  }
}
