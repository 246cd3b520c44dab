package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.alternatives.Forgery.assertOutOfBounds;
import static org.splitpen.alternatives.Forgery.secret;
import static org.splitpen.alternatives.Forgery.sent;
import static org.splitpen.alternatives.paillier.Prover.CURVE;
import static org.splitpen.alternatives.paillier.Prover.FACTORS;
import static org.splitpen.alternatives.paillier.Prover.KEY;
import static org.splitpen.alternatives.paillier.Prover.Q;
import static org.splitpen.alternatives.paillier.Prover.SIZES;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.curve.Curve;

class PaillierTest {
  private static final BigInteger N = KEY.modulus();

  @Test
  void encryptionIsAsDefinedAndDecryptionIsSigned() {
    BigInteger r = BigInteger.valueOf(12345);
    BigInteger blind = r.modPow(N, N.pow(2));
    for (BigInteger m :
        List.of(
            ZERO,
            ONE,
            ONE.negate(),
            Q.pow(5).add(TWO).negate(),
            N.shiftRight(1),
            N.shiftRight(1).negate())) {
      BigInteger c = KEY.encrypt(secret(m), secret(r));

      assertThat(c).isEqualTo(m.multiply(N).add(ONE).multiply(blind).mod(N.pow(2)));
      assertThat(Oracle.integer(FACTORS.decrypt(c, CURVE, TestKeys.RANDOM))).isEqualTo(m.mod(Q));
    }
  }

  @Test
  void aCiphertextMustBeAUnitBelowTheSquare() {
    for (BigInteger c : List.of(ZERO, N, Prover.prime("blum0"), N.pow(2).add(ONE))) {
      assertOutOfBounds(
          "c", () -> KEY.readCiphertext(sent(out -> KEY.writeCiphertext(out, c)), "c"));
    }
  }

  @Test
  void aModulusMustBeOddAndOfAPermittedLength() throws Exception {
    for (BigInteger n :
        List.of(N.add(ONE), N.shiftRight(1).setBit(0), ONE.shiftLeft(8192).add(ONE))) {
      assertOutOfBounds("N", () -> PaillierKey.read(sent(new PaillierKey(n)::write), SIZES));
    }
    assertOutOfBounds("N", () -> PaillierKey.read(sent(KEY::write), new Sizes(Curve.P521)));
    Failures.assertFault(
        Forgery.PROVER,
        Check.ENCODING,
        () -> PaillierKey.read(sent(out -> out.sized(N.toByteArray())), SIZES));
    BigInteger largest = ONE.shiftLeft(8192).subtract(ONE);
    assertThat(PaillierKey.read(sent(new PaillierKey(largest)::write), SIZES).modulus())
        .isEqualTo(largest);
  }
}
