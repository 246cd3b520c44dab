package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.alternatives.Forgery.CONTEXT;
import static org.splitpen.alternatives.Forgery.assertUnproven;
import static org.splitpen.alternatives.Forgery.sent;
import static org.splitpen.alternatives.paillier.Prover.RING;
import static org.splitpen.alternatives.paillier.Prover.SIZES;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.TestParts;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.wire.Reader;

/** CVE-2023-33241: a cosigner whose N has a small factor. */
class SmallFactorTest {
  private static final BigInteger SMALL = BigInteger.valueOf(1019);
  private static final BigInteger LARGE = Prover.prime("large");
  private static final BigInteger N = SMALL.multiply(LARGE);
  private static final Setting SETTING = new Setting(SIZES, new PaillierKey(N), RING);
  private static final Factors FACTORS = new Factors(SMALL.toByteArray(), LARGE.toByteArray());

  @Test
  void withoutFacItLearnsTheCoordinatorsMaskAndPartOfItsFactor() throws Exception {
    Coins coins = TestKeys.coins();
    SecretScalar factor = coins.scalar();
    SecretInteger y = SIZES.addends().draw(coins);
    ProvenEncryption forged = encryptionOfLarge();
    BigInteger k =
        ProvenEncryption.read(sent(out -> forged.write(out, SETTING)), SETTING, false)
            .verify(CONTEXT, SETTING, null);
    BigInteger d = ProvenAffine.of(CONTEXT, SETTING, k, SecretInteger.of(factor), y, coins).d();

    // The plaintext is (x1' mod SMALL) LARGE + y, and y is far below LARGE.
    BigInteger phi = SMALL.subtract(ONE).multiply(LARGE.subtract(ONE));
    BigInteger plain = d.modPow(phi, N.pow(2)).divide(N).multiply(phi.modInverse(N));
    BigInteger[] parts = plain.add(LARGE.shiftRight(1)).mod(N).divideAndRemainder(LARGE);
    assertThat(parts[0]).isEqualTo(Oracle.integer(factor).mod(SMALL));
    assertThat(parts[1].subtract(LARGE.shiftRight(1))).isEqualTo(Forgery.value(y));
  }

  /** A proof for 0, tried until SMALL divides its challenge, which wipes N/SMALL out of K^e. */
  private static ProvenEncryption encryptionOfLarge() {
    BigInteger k = LARGE.multiply(N).add(ONE);
    BigInteger c = ONE;
    for (BigInteger ga = ZERO; ; ga = ga.add(ONE), c = RING.ring.times(c, RING.t)) {
      if (ProvenEncryption.challenge(CONTEXT, SETTING, null, null, k, ONE, ONE, c)
              .mod(SMALL)
              .signum()
          == 0) {
        return new ProvenEncryption(k, ONE, ONE, c, null, ZERO, ONE, ga);
      }
    }
  }

  @Test
  void facStopsItThoughModDoesNot() throws Exception {
    ModProof mod = modThatAvoidsTheSmallFactor();
    mod.verify(CONTEXT, SETTING.key().plain);
    FacProof fac = FacProof.of(CONTEXT, SETTING, FACTORS, TestKeys.coins());
    fac.verify(CONTEXT, SETTING);

    // Its true z2 is far too long to send, and any that fits fails its equation.
    assertThat(fac.z2().bitLength()).isGreaterThan(3000);
    Reader in =
        sent(out -> {
          SETTING.key().write(out);
          mod.write(out, SETTING.key().plain);
          Forgery.set(fac, "z2", fac.z2().mod(N.sqrt())).write(out, SETTING);
        });
    assertUnproven("fac: P'", () -> ProvenKey.read(in, SIZES, RING).verify(CONTEXT));
  }

  private static ModProof modThatAvoidsTheSmallFactor() {
    return Stream.generate(() -> ModProof.of(CONTEXT, FACTORS, TestKeys.coins()))
        .filter(proof -> proof.z().stream().allMatch(z -> z.gcd(N).equals(ONE)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void modStopsAModulusOfThreeFactorsThoughFacDoesNot() throws Exception {
    BigInteger first = Prover.prime("blum0");
    var factors =
        new Factors(
            first.multiply(BigInteger.valueOf(1_000_033)).toByteArray(), TestParts.prime("blum1"));
    var setting = new Setting(SIZES, new PaillierKey(factors.modulus()), RING);
    Reader in = sent(out -> ProvenKey.write(out, CONTEXT, setting, factors, TestKeys.coins()));

    assertUnproven("mod: fourth roots", () -> ProvenKey.read(in, SIZES, RING).verify(CONTEXT));
  }
}
