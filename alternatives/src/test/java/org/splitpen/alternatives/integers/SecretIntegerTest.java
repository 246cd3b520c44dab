package org.splitpen.alternatives.integers;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.alternatives.Forgery.value;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.curve.Curve;

class SecretIntegerTest {
  private final Coins coins = TestKeys.coins();

  @Test
  void everyValueOfARangeIsDrawnAndNoOther() {
    assertThat(
            Stream.generate(() -> value(Range.signed(TWO).draw(coins)).intValue())
                .limit(200)
                .distinct())
        .containsExactlyInAnyOrder(-2, -1, 0, 1, 2);
  }

  @Test
  void anExponentHasOneLengthWhateverItsValue() {
    try (var work = new Bignums()) {
      Stream<SecretInteger> scalars =
          Oracle.edges(Oracle.order(Curve.P521)).stream()
              .map(it -> SecretInteger.of(Oracle.scalar(Curve.P521, it).secretCopy()));
      assertThat(scalars.map(it -> it.shifted(work).reveal().bitLength())).containsOnly(530);
      assertThat(
              Stream.generate(() -> Range.signed(ONE.shiftLeft(768)).draw(coins))
                  .limit(50)
                  .map(it -> it.shifted(work).reveal().bitLength()))
          .containsOnly(778);
    }
  }

  @Test
  void responsesAndResiduesAgreeWithBigInteger() {
    var range = Range.signed(ONE.shiftLeft(700));
    for (int i = 0; i < 50; i++) {
      SecretInteger mask = range.draw(coins);
      SecretInteger witness = range.draw(coins);
      BigInteger e = value(range.draw(coins));

      assertThat(mask.response(e, witness)).isEqualTo(value(mask).add(e.multiply(value(witness))));
      assertThat(Oracle.integer(mask.modOrder(Curve.P256)))
          .isEqualTo(value(mask).mod(Oracle.order(Curve.P256)));
    }
  }

  @Test
  void whatWasDrawnIsWipedWithItsCoinsAndCannotBeUsed() {
    SecretInteger drawn = Range.ofBits(256).draw(coins);
    coins.close();

    assertThat(Memory.read(drawn, "shifted", byte[].class)).containsOnly(0);
    assertThatThrownBy(drawn::magnitude).hasMessage("this secret has been wiped");
  }

  @Test
  void primesHaveTheirLengthAndForm() {
    var safe = new BigInteger(1, Primes.safe(260));
    var blum = new BigInteger(1, Primes.blum(260));

    assertThat(List.of(safe, safe.shiftRight(1), blum)).allMatch(it -> it.isProbablePrime(64));
    assertThat(List.of(safe, blum))
        .allMatch(it -> it.shiftRight(258).intValue() == 3 && it.testBit(1));
  }
}
