package org.splitpen.protocol.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;

@Tag("slow")
class ScalarTimingTest {
  private static final int SAMPLES = 100_000;

  private static Scalar other(Curve curve) {
    return Scalar.reduce(curve, Seeded.bytes(new Random(1), curve.wideBytes()));
  }

  private static Dudect on(Curve curve, int samples, Function<SecretScalar, ?> operation) {
    return new Dudect(
        curve.wideBytes(),
        samples,
        secret -> {
          SecretScalar k = SecretScalar.reduce(curve, secret);
          return () -> operation.apply(k);
        });
  }

  @ParameterizedTest
  @EnumSource
  void arithmeticTakesNoLongerForOneSecretThanForAnother(Curve curve) throws Exception {
    Scalar other = other(curve);
    Map<String, Function<SecretScalar, ?>> operations =
        Map.of(
            "add", k -> k.add(other),
            "subtract", k -> k.subtract(other),
            "multiply", k -> k.multiply(other),
            "square", k -> k.multiply(k),
            "negate", SecretScalar::negate,
            "export", k -> k.exportTo(byte[]::clone),
            "bitMasks", SecretScalar::bitMasks);
    for (var it : new TreeMap<>(operations).entrySet()) {
      on(curve, SAMPLES, it.getValue()).findsNoLeak(it.getKey() + " on " + curve.id());
    }
    on(curve, SAMPLES / 20, SecretScalar::invert).findsNoLeak("invert on " + curve.id());
    new Dudect(curve.wideBytes(), SAMPLES, secret -> () -> SecretScalar.reduce(curve, secret))
        .findsNoLeak("reduce on " + curve.id());
  }

  /** The fixed secret is short, and a nonce's length is enough for a lattice attack. */
  @ParameterizedTest
  @EnumSource
  void multiplyingAPointHidesTheScalar(Curve curve) throws Exception {
    Point point = other(curve).timesBase();
    // 1 itself takes libcrypto another time on P-384, and no secret is 1.
    Scalar shift = Scalar.of(curve, Long.MAX_VALUE);
    on(curve, 1000, k -> k.add(shift).timesBase()).findsNoLeak("k G on " + curve.id());
    on(curve, 1000, k -> k.add(shift).sharedSecret(point)).findsNoLeak("k P on " + curve.id());
  }

  @Test
  void choosingAPointHidesTheChoice() throws Exception {
    Point one = Scalar.of(Curve.P256, 1).timesBase();
    Point other = other(Curve.P256).timesBase();
    onABit((_, mask) -> one.unless(mask, other)).findsNoLeak("Point.unless");
  }

  @Test
  void aMaskedAdditionPassesAndTheSameWithABranchIsFound() throws Exception {
    Scalar other = other(Curve.P256);
    assertThat(onABit((k, mask) -> k.addIf(mask, other)).t("addIf")).isLessThan(Dudect.LEAK);
    assertThat(onABit((k, mask) -> mask == 0 ? k : k.add(other)).t("a planted branch"))
        .isGreaterThan(Dudect.LEAK);
  }

  private interface Masked {
    Object apply(SecretScalar k, long mask);
  }

  private static Dudect onABit(Masked operation) {
    Scalar start = other(Curve.P256);
    return new Dudect(
        2,
        SAMPLES,
        secret -> {
          SecretScalar k = start.secretCopy();
          long mask = -(secret[0] & 1L);
          return () -> operation.apply(k, mask);
        });
  }
}
