package org.splitpen.card.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Oracle.bytesOf;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.wire.Writer;

/** The applet's arithmetic, against that of the parties and BigInteger. */
class ArithmeticTest {
  private static final org.splitpen.protocol.curve.Curve P256 =
      org.splitpen.protocol.curve.Curve.P256;
  private static final short AT = 0;

  @BeforeEach
  void enterACard() {
    var _ = new Simulator(new SimulatorRuntime());
  }

  private static byte[] result(Consumer<byte[]> operation) {
    byte[] out = new byte[32];
    operation.accept(out);
    return out;
  }

  @Test
  void scalarsAgreeWithTheParties() {
    var order = new Modulus(Constants.Q);
    List<Scalar> edges =
        Oracle.edges(Oracle.order(P256)).stream().map(it -> Oracle.scalar(P256, it)).toList();
    for (Scalar x : edges) {
      for (Scalar y : edges) {
        assertThat(result(it -> order.multiply(x.encode(), AT, y.encode(), AT, it, AT)))
            .isEqualTo(x.times(y).encode());
        assertThat(result(it -> order.add(x.encode(), AT, y.encode(), AT, it, AT)))
            .isEqualTo(x.plus(y).encode());
        assertThat(result(it -> order.subtract(x.encode(), AT, y.encode(), AT, it, AT)))
            .isEqualTo(x.plus(y.negated()).encode());
      }
    }
    for (BigInteger wide : List.of(Oracle.order(P256), ONE.shiftLeft(256).subtract(ONE), TWO)) {
      assertThat(result(it -> order.reduce(bytesOf(wide, 32), AT, it, AT)))
          .isEqualTo(Scalar.reduce(P256, bytesOf(wide, 32)).encode());
    }
  }

  @Test
  void productsInTheFieldAgreeWithBigInteger() {
    BigInteger p = Oracle.domain(P256).getCurve().getField().getCharacteristic();
    var field = new Modulus(Constants.P);
    for (BigInteger x : Oracle.edges(p)) {
      for (BigInteger y : Oracle.edges(p)) {
        assertThat(result(it -> field.multiply(bytesOf(x, 32), AT, bytesOf(y, 32), AT, it, AT)))
            .isEqualTo(bytesOf(x.multiply(y).mod(p), 32));
      }
    }
  }

  @Test
  void pointsAgreeWithTheParties() {
    var curve = new Curve();
    SecureRandom random = Seeded.random(12);
    for (int i = 0; i < 20; i++) {
      Scalar k = SecretScalar.random(P256, random).reveal();
      Point t = SecretScalar.random(P256, random).timesBase();
      Point e = k.times(t);
      Point z = Point.sum(List.of(t, e)).orElseThrow();
      byte[] product = new byte[65];
      curve.multiply(k.encode(), AT, t.encode(), AT, product, AT);

      assertThat(product).isEqualTo(e.encode());
      assertThat(curve.contains(product, AT)).isTrue();
      assertThat(curve.contains(Edits.flip(product, 3 * i + 1), AT)).isFalse();
      // The last two lie on the line through t and e too.
      assertThat(
              Stream.of(z, z.negated(), e.negated(), t.negated())
                  .map(it ->
                      curve.isSum(
                          t.encode(),
                          AT,
                          new Writer().point(e).point(it).finish(),
                          AT,
                          (short) 65)))
          .containsExactly(true, false, false, false);
    }
  }

  @Test
  void aCoordinateAboveTheFieldsPrimeIsRefused() {
    Point small =
        IntStream.range(0, 100)
            .mapToObj(x ->
                Point.decompress(
                    P256, new Writer().u8(2).bytes(bytesOf(BigInteger.valueOf(x), 32)).finish()))
            .flatMap(Optional::stream)
            .findFirst()
            .orElseThrow();
    BigInteger x = Oracle.theirs(small).getAffineXCoord().toBigInteger();

    assertThat(new Curve().contains(small.encode(), AT)).isTrue();
    assertThat(
            new Curve()
                .contains(
                    Edits.overwrite(
                        small.encode(), 1, bytesOf(x.add(new BigInteger(1, Constants.P)), 32)),
                    AT))
        .isFalse();
  }
}
