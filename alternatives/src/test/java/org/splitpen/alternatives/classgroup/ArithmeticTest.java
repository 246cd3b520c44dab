package org.splitpen.alternatives.classgroup;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.alternatives.classgroup.Groups.GROUP;
import static org.splitpen.alternatives.classgroup.Groups.Q;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;

/** NUCOMP, NUDUPL and the parameters, against PARI/GP. */
class ArithmeticTest {
  private static void assertAllProductsAgree(BigInteger discriminant, List<Form> forms)
      throws IOException {
    var script = new StringBuilder("D = %s;\n".formatted(discriminant));
    var ours = new ArrayList<Form>();
    try (var composer = new Composer(discriminant)) {
      Composer.Register result = composer.identity();
      for (Form x : forms) {
        script.append("show(%s^2);\n".formatted(Pari.literal(x)));
        ours.add(composer.square(result, composer.load(x)).reveal());
        for (Form y : forms) {
          script.append("show(%s * %s);\n".formatted(Pari.literal(x), Pari.literal(y)));
          ours.add(composer.compose(result, composer.load(x), composer.load(y)).reveal());
        }
      }
    }
    assertThat(ours)
        .isNotEmpty()
        .isEqualTo(Pari.run(script.toString()).stream().map(Pari::form).toList());
  }

  /** Small groups have the ties and common factors that large ones almost never meet. */
  @ParameterizedTest
  @ValueSource(longs = {3, 15, 23, 231, 1155, 3 * 343, 7 * 125 * 9, 15015, 4199})
  void everyProductInASmallGroupAgrees(long size) throws Exception {
    long minusD = size % 4 == 3 ? size : 3 * size;
    var forms = new ArrayList<Form>();
    for (long a = 1; 3 * a * a <= minusD; a++) {
      for (long b = 1 - a; b <= a; b++) {
        long c = (b * b + minusD) / (4 * a);
        var form = new Form(BigInteger.valueOf(a), BigInteger.valueOf(b));
        if (4 * a * c == b * b + minusD
            && c >= a
            && form.a().gcd(form.b()).gcd(BigInteger.valueOf(c)).equals(ONE)) {
          forms.add(form);
        }
      }
    }
    assertAllProductsAgree(BigInteger.valueOf(-minusD), forms);
  }

  @Test
  void productsOfLargeSmallAndSpecialFormsAgree() throws Exception {
    var random = new Random(1);
    var forms =
        new ArrayList<>(
            List.of(
                new Form(ONE, ONE),
                new Form(Q.pow(2), Q),
                new Form(Q.pow(3), Q.pow(3)),
                GROUP.g,
                new Form(GROUP.g.a(), GROUP.g.b().negate())));
    for (int i = 0; i < 6; i++) {
      byte[] exponent = Seeded.bytes(random, 4);
      forms.add(new Term(GROUP).times(GROUP.g, exponent::clone).reveal());
    }
    String small = "forprime(l = 3, 60, if(kronecker(D, l) == 1, show(qfbprimeform(D, l))));\n";
    Pari.run("D = " + GROUP.discriminant + ";\n" + small).stream()
        .map(Pari::form)
        .forEach(forms::add);

    assertAllProductsAgree(GROUP.discriminant, forms);
  }

  @Test
  void powersAndPowersOfFAgree() throws Exception {
    var random = new Random(2);
    var script =
        new StringBuilder(
            "D = %s; g = %s; h = %s; f = F(%s, %s);\n"
                .formatted(
                    GROUP.discriminant,
                    Pari.literal(GROUP.g),
                    Pari.literal(Groups.KEY.pk()),
                    Q.pow(2),
                    Q));
    var ours = new ArrayList<Form>();
    for (BigInteger m : List.of(ZERO, ONE, TWO, Q.subtract(ONE), Q.shiftRight(3))) {
      var x = new BigInteger(1211 * m.signum(), random);
      var y = new BigInteger(128, random);
      script.append("show(g^%s * h^%s * f^%s);\n".formatted(x, y, m));
      ours.add(
          new Term(GROUP)
              .times(GROUP.g, x::toByteArray)
              .times(Groups.KEY.pk(), y::toByteArray)
              .timesF(Oracle.scalar(Groups.CURVE, m))
              .reveal());
      assertThat(
              new Term(GROUP)
                  .timesF(Oracle.scalar(Groups.CURVE, m))
                  .logarithm()
                  .map(Oracle::integer))
          .contains(m);
    }

    assertThat(ours).isEqualTo(Pari.run(script.toString()).stream().map(Pari::form).toList());
  }

  @Test
  void theParametersAreAsSpecifiedAndFollowFromTheSeed() throws Exception {
    String script =
        """
        p = %s; q = %s; D = %s; a = %s;
        print([ispseudoprime(p), p >> 1569, p * q %% 4, kronecker(q, p), D / (p * q^3), kronecker(a, p)]);
        print(sqrt(p * q) * log(p * q) / Pi < 2^923);
        """
            .formatted(GROUP.p, Q, GROUP.discriminant, GROUP.g.a());

    assertThat(Pari.run(script)).containsExactly("[1, 3, 3, -1, -1, 1]", "1");
    assertThat(new ClassGroup(Groups.CURVE, new byte[] {1}).g).isEqualTo(GROUP.g);
    assertThat(new ClassGroup(Groups.CURVE, new byte[] {2}).p).isNotEqualTo(GROUP.p);
  }
}
