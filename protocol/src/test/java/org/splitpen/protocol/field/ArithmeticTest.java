package org.splitpen.protocol.field;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Oracle.bytesOf;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;

/** Residues and wide sums against BigInteger, modulo every order and every field's prime. */
class ArithmeticTest {
  static Stream<BigInteger> primes() {
    return Stream.of(Curve.values())
        .map(Oracle::domain)
        .flatMap(
            domain -> Stream.of(domain.getN(), domain.getCurve().getField().getCharacteristic()));
  }

  private static BigInteger value(Residue residue) {
    return new BigInteger(1, residue.encode());
  }

  @ParameterizedTest
  @MethodSource("primes")
  void operationsOnTwoResidues(BigInteger m) {
    var modulus = new Modulus(m);
    for (BigInteger a : Oracle.edges(m)) {
      for (BigInteger b : Oracle.edges(m)) {
        Residue x = Residue.of(modulus, a);
        Residue y = Residue.of(modulus, b);
        assertThat(value(x.plus(y))).isEqualTo(a.add(b).mod(m));
        assertThat(value(x.minus(y))).isEqualTo(a.subtract(b).mod(m));
        assertThat(value(x.times(y))).isEqualTo(a.multiply(b).mod(m));
        assertThat(value(x.plusIf(0, y))).isEqualTo(a);
        assertThat(value(x.unless(0, y))).isEqualTo(a);
        assertThat(value(x.unless(-1, y))).isEqualTo(b);
        assertThat(x.minus(y).zeroMask()).isEqualTo(a.equals(b) ? -1 : 0);
      }
    }
  }

  /** Montgomery form hides the edges from the limbs, so these are put in the limbs directly. */
  @ParameterizedTest
  @MethodSource("primes")
  void montgomeryProductsOfExtremeLimbs(BigInteger m) {
    var modulus = new Modulus(m);
    BigInteger r = Modulus.powerOfLimb(modulus.size);
    for (BigInteger a : Oracle.edges(r.subtract(ONE))) {
      for (BigInteger b : Oracle.edges(m)) {
        assertThat(modulus.multiply(Limbs.of(a, modulus.size), Limbs.of(b, modulus.size)))
            .isEqualTo(Limbs.of(a.multiply(b).multiply(r.modInverse(m)).mod(m), modulus.size));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("primes")
  void operationsOnOneResidue(BigInteger m) {
    var modulus = new Modulus(m);
    for (BigInteger a : Oracle.edges(m)) {
      Residue x = Residue.of(modulus, a);
      assertThat(value(x.negateIf(-1))).isEqualTo(a.negate().mod(m));
      assertThat(value(x.negateIf(0))).isEqualTo(a);
      assertThat(value(x.inverse())).isEqualTo(a.signum() == 0 ? ZERO : a.modInverse(m));
      assertThat(value(x.power(a))).isEqualTo(a.modPow(a, m));
      assertThat(x.oddMask()).isEqualTo(a.testBit(0) ? -1 : 0);
      assertThat(x.upperHalfMask()).isEqualTo(a.compareTo(m.shiftRight(1)) > 0 ? -1 : 0);
    }
  }

  /** Only rare inputs need the last quarter of the steps, so no sample would miss them. */
  @ParameterizedTest
  @CsvSource({"256, 741", "384, 1110", "521, 1505"})
  void anInversionTakesTheProvenNumberOfSteps(int bits, int steps) {
    assertThat(Divsteps.steps(bits)).isEqualTo(steps);
  }

  /** Divsteps sees the limbs, so the edges and the powers of two are put there directly. */
  @ParameterizedTest
  @MethodSource("primes")
  void inversesOfExtremeAndRandomLimbs(BigInteger m) {
    var modulus = new Modulus(m);
    var random = new Random(1);
    var values = new ArrayList<>(Oracle.edges(m));
    for (int bit = 0; bit < m.bitLength(); bit++) {
      values.addAll(List.of(ONE.shiftLeft(bit), m.subtract(ONE.shiftLeft(bit))));
      values.addAll(List.of(new BigInteger(bit, random), new BigInteger(600, random).mod(m)));
    }
    BigInteger rSquared = Modulus.powerOfLimb(2 * modulus.size);
    for (BigInteger x : values) {
      BigInteger inverse = x.signum() == 0 ? ZERO : x.modInverse(m).multiply(rSquared).mod(m);
      assertThat(Divsteps.invert(modulus, Limbs.of(x, modulus.size)))
          .isEqualTo(Limbs.of(inverse, modulus.size));
    }
  }

  @ParameterizedTest
  @MethodSource("primes")
  void reducingBytesOfEveryLength(BigInteger m) {
    var modulus = new Modulus(m);
    var random = new Random(1);
    for (int length = 8; length <= 2 * modulus.bytes(); length++) {
      byte[] ones = new byte[length + 2];
      Arrays.fill(ones, (byte) -1);
      for (byte[] bytes : List.of(ones, Seeded.bytes(random, length + 2))) {
        assertThat(value(Residue.reduce(modulus, bytes, 1, length)))
            .isEqualTo(new BigInteger(1, bytes, 1, length).mod(m));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void wideSumsUpToTheirLimits(Curve curve) {
    var random = new Random(1);
    long largest = (1L << 53) - 1;
    List<LongSupplier> limbs =
        List.of(() -> 0, () -> largest, () -> -largest, () -> random.nextLong(-largest, largest));
    var integers = new WideIntegers(curve.order(), curve.wideBytes());
    var sum = new WideSum(integers);
    BigInteger q = Oracle.order(curve);

    for (BigInteger value : Oracle.edges(q)) {
      WideIntegers.Factor factor = integers.factor(bytesOf(value, curve.scalarBytes()));
      for (LongSupplier limb : limbs) {
        for (int terms : new int[] {1, 2, 17, 4096}) {
          long[] wide = LongStream.generate(limb).limit(1 + integers.limbs()).toArray();
          for (int i = 0; i < terms; i++) {
            if (i % 2 == 0) {
              sum.add(wide, 1);
            } else {
              sum.addProduct(factor, wide, 1);
            }
          }
          BigInteger weight =
              value
                  .multiply(BigInteger.valueOf(terms / 2))
                  .add(BigInteger.valueOf((terms + 1) / 2));
          byte[] reduced = new byte[curve.scalarBytes()];
          sum.drain(reduced, 0);
          assertThat(new BigInteger(1, reduced)).isEqualTo(valueOf(wide).multiply(weight).mod(q));
        }
      }
    }
  }

  /** The integer whose limbs start at index 1. */
  private static BigInteger valueOf(long[] wide) {
    BigInteger value = ZERO;
    for (int k = wide.length - 1; k >= 1; k--) {
      value = value.shiftLeft(Limbs.BITS).add(BigInteger.valueOf(wide[k]));
    }
    return value;
  }
}
