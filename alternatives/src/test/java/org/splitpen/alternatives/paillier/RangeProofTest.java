package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.alternatives.Forgery.CONTEXT;
import static org.splitpen.alternatives.Forgery.ELSEWHERE;
import static org.splitpen.alternatives.Forgery.assertOutOfBounds;
import static org.splitpen.alternatives.Forgery.assertUnproven;
import static org.splitpen.alternatives.Forgery.plusOne;
import static org.splitpen.alternatives.Forgery.secret;
import static org.splitpen.alternatives.Forgery.sent;
import static org.splitpen.alternatives.Forgery.set;
import static org.splitpen.alternatives.paillier.Prover.CURVE;
import static org.splitpen.alternatives.paillier.Prover.FACTORS;
import static org.splitpen.alternatives.paillier.Prover.KEY;
import static org.splitpen.alternatives.paillier.Prover.Q;
import static org.splitpen.alternatives.paillier.Prover.RING;
import static org.splitpen.alternatives.paillier.Prover.SETTING;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.alternatives.Hashes;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Point;

/** fac, enc and aff, each through its encoding. */
class RangeProofTest {
  private static final BigInteger M = Q.subtract(TWO);
  private static final BigInteger X = Q.shiftRight(1);
  private static final BigInteger Y = ONE.shiftLeft(1280).negate();
  private static final Point Q1 = Prover.point(M);
  private static final FacProof FAC = FacProof.of(CONTEXT, SETTING, FACTORS, TestKeys.coins());
  private static final ProvenEncryption ENC = encrypt(M, null);
  private static final ProvenAffine AFF = affine(X, Y);

  private static ProvenEncryption encrypt(BigInteger m, Point point) {
    return ProvenEncryption.of(CONTEXT, SETTING, secret(m), point, TestKeys.coins());
  }

  private static ProvenAffine affine(BigInteger x, BigInteger y) {
    return ProvenAffine.of(CONTEXT, SETTING, ENC.k(), secret(x), secret(y), TestKeys.coins());
  }

  private static void verify(FacProof proof) throws PeerFault {
    FacProof.read(sent(out -> proof.write(out, SETTING)), SETTING).verify(CONTEXT, SETTING);
  }

  private static BigInteger verify(ProvenEncryption proof, Point point) throws PeerFault {
    return ProvenEncryption.read(sent(out -> proof.write(out, SETTING)), SETTING, point != null)
        .verify(CONTEXT, SETTING, point);
  }

  private static BigInteger verify(ProvenAffine proof) throws PeerFault {
    return ProvenAffine.read(sent(out -> proof.write(out, SETTING)), SETTING)
        .verify(CONTEXT, SETTING, ENC.k());
  }

  @Test
  void honestProofsPassAndTheProductDecrypts() throws Exception {
    verify(FAC);
    assertThat(Oracle.integer(FACTORS.decrypt(verify(ENC, null), CURVE, TestKeys.RANDOM)))
        .isEqualTo(M);
    assertThat(Oracle.integer(FACTORS.decrypt(verify(encrypt(M, Q1), Q1), CURVE, TestKeys.RANDOM)))
        .isEqualTo(M);
    assertThat(Oracle.integer(FACTORS.decrypt(verify(AFF), CURVE, TestKeys.RANDOM)))
        .isEqualTo(X.multiply(M).add(Y).mod(Q));
  }

  @Test
  void aProofHoldsForItsOwnContextAndStatementAlone() {
    assertUnproven("fac: P", () -> FAC.verify(ELSEWHERE, SETTING));
    assertUnproven("enc: S", () -> ENC.verify(ELSEWHERE, SETTING, null));
    assertUnproven("aff: S", () -> AFF.verify(ELSEWHERE, SETTING, ENC.k()));
    assertUnproven("aff: S", () -> AFF.verify(CONTEXT, SETTING, ENC.a()));
    // Each of these is hashed, so the first equation fails although it does not have them.
    Stream.of("q", "b", "t")
        .forEach(it -> assertUnproven("fac: P", () -> verify(plusOne(FAC, it))));
    Stream.of("k", "a")
        .forEach(it -> assertUnproven("enc: S", () -> verify(plusOne(ENC, it), null)));
    Stream.of("d", "a", "f", "t")
        .forEach(it -> assertUnproven("aff: S", () -> verify(plusOne(AFF, it))));
    Stream.of("point", "bx")
        .forEach(it -> assertUnproven("aff: S", () -> verify(set(AFF, it, Q1))));
    assertUnproven("enc: S", () -> verify(set(encrypt(M, Q1), "y", Q1), Q1));
  }

  @Test
  void theChallengesHashTheStatementAndEveryFirstMessage() {
    List<BigInteger> both = List.of(KEY.modulus(), RING.modulus(), RING.s, RING.t);
    ProvenEncryption log = encrypt(M, Q1);

    assertThat(
            RING.opens(
                FAC.z1(),
                FAC.w1(),
                FAC.a(),
                FAC.p(),
                Hashes.of("fac", 256, both, FAC.p(), FAC.q(), FAC.a(), FAC.b(), FAC.t())))
        .isTrue();
    assertThat(
            RING.opens(
                ENC.z1(),
                ENC.z3(),
                ENC.c(),
                ENC.s(),
                Hashes.of("enc", 256, both, ENC.k(), ENC.s(), ENC.a(), ENC.c())))
        .isTrue();
    assertThat(
            RING.opens(
                log.z1(),
                log.z3(),
                log.c(),
                log.s(),
                Hashes.of("enc-log", 256, both, log.k(), log.s(), log.a(), log.c(), Q1, log.y())))
        .isTrue();
    BigInteger e =
        Hashes.of(
            "aff",
            256,
            both,
            AFF.point(),
            AFF.bx(),
            ENC.k(),
            AFF.d(),
            AFF.a(),
            AFF.c(),
            AFF.s(),
            AFF.f(),
            AFF.t());
    assertThat(RING.opens(AFF.z1(), AFF.z3(), AFF.c(), AFF.s(), e)).isTrue();
  }

  @Test
  void theMasksAreAsLongAsSpecified() {
    assertThat(Prover.SIZES.addends()).isEqualTo(Range.signed(ONE.shiftLeft(1280)));
    Map.of(
            FAC.z1(),
            768 + 1536,
            FAC.w1(),
            768 + 3072,
            FAC.v(),
            768 + 6144,
            ENC.z1(),
            768,
            ENC.z3(),
            768 + 3072,
            AFF.z1(),
            768,
            AFF.z2(),
            1792,
            AFF.z3(),
            768 + 3072,
            AFF.z4(),
            1792 + 3072)
        .forEach((response, bits) -> assertThat(response.bitLength()).isBetween(bits - 32, bits));
  }

  @Test
  void eachEquationOfFacIsChecked() {
    assertUnproven("fac: P", () -> verify(plusOne(FAC, "w1")));
    assertUnproven("fac: P'", () -> verify(plusOne(FAC, "w2")));
    var ofAnotherModulus = FacProof.of(CONTEXT, SETTING, Prover.SAFE, TestKeys.coins());
    assertUnproven("fac: product", () -> verify(ofAnotherModulus));
  }

  @Test
  void eachEquationOfEncIsChecked() {
    assertUnproven("enc: S", () -> verify(plusOne(ENC, "z3"), null));
    assertUnproven("enc: K", () -> verify(plusOne(ENC, "z2"), null));
    assertUnproven("enc: Q1", () -> verify(encrypt(X, Q1), Q1));
  }

  @Test
  void eachEquationOfAffIsChecked() {
    assertUnproven("aff: S", () -> verify(plusOne(AFF, "z3")));
    assertUnproven("aff: T", () -> verify(plusOne(AFF, "z4")));
    assertUnproven("aff: D", () -> verify(plusOne(AFF, "w")));
    assertUnproven("aff: Q1'", () -> verify(affineClaiming(Q1)));
  }

  /** Right in all but its point. Its masks are zero, as a cheat may choose. */
  private static ProvenAffine affineClaiming(Point point) {
    BigInteger d = KEY.ciphertexts.power(ENC.k(), X);
    BigInteger s = RING.ring.power(RING.s, X);
    BigInteger e =
        ProvenAffine.challenge(CONTEXT, SETTING, point, point, ENC.k(), d, ONE, ONE, s, ONE, ONE);
    return new ProvenAffine(
        point, d, ONE, point, ONE, s, ONE, ONE, e.multiply(X), ZERO, ZERO, ZERO, ONE);
  }

  @Test
  void aPlaintextOutOfRangeIsRefusedThoughEveryEquationHolds() throws Exception {
    ProvenEncryption large = encrypt(ONE.shiftLeft(518), null);
    ProvenAffine largeX = affine(ONE.shiftLeft(518).negate(), Y);
    ProvenAffine largeY = affine(X, ONE.shiftLeft(1542));
    large.verify(CONTEXT, SETTING, null);
    largeX.verify(CONTEXT, SETTING, ENC.k());
    largeY.verify(CONTEXT, SETTING, ENC.k());

    assertOutOfBounds("enc z1", () -> verify(large, null));
    assertOutOfBounds("aff z1", () -> verify(largeX));
    assertOutOfBounds("aff z2", () -> verify(largeY));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void eachResponseIsRefusedJustPastItsRange(int sign) {
    BiFunction<BigInteger, Integer, BigInteger> past =
        (factor, bits) -> factor.shiftLeft(bits).add(TWO).multiply(BigInteger.valueOf(sign));
    BigInteger nh = RING.modulus();
    for (String z : List.of("z1", "z2")) {
      assertOutOfBounds(
          "fac " + z, () -> verify(set(FAC, z, past.apply(KEY.modulus().sqrt(), 768))));
    }
    for (String w : List.of("w1", "w2")) {
      assertOutOfBounds("fac " + w, () -> verify(set(FAC, w, past.apply(nh, 769))));
    }
    assertOutOfBounds(
        "fac v", () -> verify(set(FAC, "v", past.apply(nh.multiply(KEY.modulus()), 769))));
    assertOutOfBounds("enc z1", () -> verify(set(ENC, "z1", past.apply(ONE, 768)), null));
    assertOutOfBounds("enc z3", () -> verify(set(ENC, "z3", past.apply(nh, 769)), null));
    assertOutOfBounds("aff z1", () -> verify(set(AFF, "z1", past.apply(ONE, 768))));
    assertOutOfBounds("aff z2", () -> verify(set(AFF, "z2", past.apply(ONE, 1792))));
    assertOutOfBounds("aff z3", () -> verify(set(AFF, "z3", past.apply(nh, 769))));
    assertOutOfBounds("aff z4", () -> verify(set(AFF, "z4", past.apply(nh, 1793))));
  }

  @Test
  void aZeroWhichWouldSatisfyAnyEquationIsRefusedInEveryPlace() {
    Map.of("p", "P", "q", "P'", "a", "A", "b", "B", "t", "T")
        .forEach(
            (field, name) -> assertOutOfBounds("fac " + name, () -> verify(set(FAC, field, ZERO))));
    Map.of("k", "K", "s", "S", "a", "A", "c", "E", "z2", "z2")
        .forEach((field, name) ->
            assertOutOfBounds("enc " + name, () -> verify(set(ENC, field, ZERO), null)));
    Map.of("d", "D", "a", "A", "c", "E", "s", "S", "f", "F", "t", "T", "w", "w")
        .forEach(
            (field, name) -> assertOutOfBounds("aff " + name, () -> verify(set(AFF, field, ZERO))));
  }
}
