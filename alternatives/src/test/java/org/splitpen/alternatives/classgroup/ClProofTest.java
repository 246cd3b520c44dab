package org.splitpen.alternatives.classgroup;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.alternatives.Forgery.CONTEXT;
import static org.splitpen.alternatives.Forgery.ELSEWHERE;
import static org.splitpen.alternatives.Forgery.PROVER;
import static org.splitpen.alternatives.Forgery.assertOutOfBounds;
import static org.splitpen.alternatives.Forgery.assertUnproven;
import static org.splitpen.alternatives.Forgery.plusOne;
import static org.splitpen.alternatives.Forgery.sent;
import static org.splitpen.alternatives.Forgery.set;
import static org.splitpen.alternatives.classgroup.Groups.AFF;
import static org.splitpen.alternatives.classgroup.Groups.CURVE;
import static org.splitpen.alternatives.classgroup.Groups.ENC;
import static org.splitpen.alternatives.classgroup.Groups.GROUP;
import static org.splitpen.alternatives.classgroup.Groups.KEY;
import static org.splitpen.alternatives.classgroup.Groups.PROVEN;
import static org.splitpen.alternatives.classgroup.Groups.Q;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.Hashes;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;

/** key, enc and aff, each through its encoding. */
class ClProofTest {
  private static final Form IDENTITY = new Form(ONE, ONE);
  private static final Ciphertext NOTHING = new Ciphertext(IDENTITY, IDENTITY);
  private static final Scalar NOUGHT = Scalar.of(CURVE, 0);

  private static ClKey verify(ProvenClKey proof) throws PeerFault {
    return ProvenClKey.read(sent(proof::write), GROUP).verify(CONTEXT, GROUP);
  }

  private static Ciphertext verify(ProvenClEncryption proof) throws PeerFault {
    return ProvenClEncryption.read(sent(proof::write), GROUP).verify(CONTEXT, KEY);
  }

  private static Ciphertext verify(ProvenClAffine proof) throws PeerFault {
    return ProvenClAffine.read(sent(proof::write), GROUP).verify(CONTEXT, KEY, ENC.k());
  }

  @Test
  void honestProofsPassAndTheProductDecrypts() throws Exception {
    assertThat(verify(PROVEN)).isEqualTo(KEY);
    assertThat(KEY.decrypt(verify(ENC), Groups.SK, PROVER).reveal())
        .isEqualTo(Groups.K2.secretCopy().reveal());
    assertThat(KEY.decrypt(verify(AFF), Groups.SK, PROVER).reveal())
        .isEqualTo(Groups.Y.secretCopy().addProduct(Groups.X, Groups.K2).reveal());
  }

  @Test
  void aProofHoldsInItsOwnContextAlone() {
    assertUnproven("key", () -> PROVEN.verify(ELSEWHERE, GROUP));
    assertUnproven("enc: K", () -> ENC.verify(ELSEWHERE, KEY));
    assertUnproven("aff: D", () -> AFF.verify(ELSEWHERE, KEY, ENC.k()));
  }

  @Test
  void theChallengesHashTheStatementAndEveryFirstMessage() {
    List<Object> key = List.of(GROUP.discriminant, GROUP.g, KEY.pk());

    assertThat(ProvenClKey.challenge(CONTEXT, GROUP, KEY.pk(), PROVEN.a()))
        .isEqualTo(Hashes.of("cl-key", 128, key, PROVEN.a()));
    assertThat(ProvenClEncryption.challenge(CONTEXT, KEY, ENC.k(), ENC.a()))
        .isEqualTo(Hashes.of("cl-enc", 128, key, ENC.k(), ENC.a()));
    assertThat(
            ProvenClAffine.challenge(
                CONTEXT, KEY, AFF.point(), AFF.bx(), ENC.k(), AFF.d(), AFF.a()))
        .isEqualTo(Hashes.of("cl-aff", 128, key, ENC.k(), AFF.d(), AFF.a(), AFF.point(), AFF.bx()));
  }

  @Test
  void theSecretsAndMasksAreAsLongAsSpecified() {
    Map.of(
            Forgery.value(Groups.SK),
            1003,
            PROVEN.z(),
            1211,
            ENC.z3(),
            1211,
            AFF.z3(),
            1211,
            AFF.z1(),
            464)
        .forEach((number, bits) -> assertThat(number.bitLength()).isBetween(bits - 32, bits));
  }

  @Test
  void aKeyOutsideTheGeneratorsGroupFails() {
    assertUnproven("key", () -> verify(plusOne(PROVEN, "z")));
    assertUnproven("key", () -> verify(set(PROVEN, "pk", new Form(Q.pow(2), Q))));
  }

  /** The proof is that of Enc(0; 0), so that the other half of each equation holds. */
  @Test
  void bothFormsOfEachEquationAreChecked() {
    Point point = Groups.X.timesBase();
    for (var bad : List.of(new Ciphertext(GROUP.g, IDENTITY), new Ciphertext(IDENTITY, GROUP.g))) {
      assertUnproven("enc: K", () -> verify(new ProvenClEncryption(bad, NOTHING, NOUGHT, ZERO)));
      assertUnproven(
          "aff: D",
          () -> verify(new ProvenClAffine(point, bad, NOTHING, point, ZERO, NOUGHT, ZERO)));
    }
    assertUnproven(
        "aff: Q1'",
        () -> verify(new ProvenClAffine(point, NOTHING, NOTHING, point, ZERO, NOUGHT, ZERO)));
  }

  @Test
  void eachResponseIsRefusedJustPastItsRange() {
    for (BigInteger z : List.of(ONE.negate(), ONE.shiftLeft(1212))) {
      assertOutOfBounds("key z", () -> verify(set(PROVEN, "z", z)));
      assertOutOfBounds("enc z3", () -> verify(set(ENC, "z3", z)));
      assertOutOfBounds("aff z3", () -> verify(set(AFF, "z3", z)));
    }
    for (BigInteger z : List.of(ONE.negate(), ONE.shiftLeft(465))) {
      assertOutOfBounds("aff z1", () -> verify(set(AFF, "z1", z)));
    }
  }

  @Test
  void aFormMustBeOfTheDiscriminantReducedPrimitiveAndASquare() {
    Form g = GROUP.g;
    BigInteger c = g.b().pow(2).subtract(GROUP.discriminant).divide(g.a().shiftLeft(2));
    Map<Form, String> refused =
        Map.of(
            new Form(ZERO, ONE), "",
            new Form(g.a().negate(), g.b()), "",
            new Form(ONE.shiftLeft(1171), ONE), "",
            new Form(g.a(), g.b().add(TWO)), ": discriminant",
            new Form(ONE, ONE.negate()), ": reduced",
            new Form(ONE, BigInteger.valueOf(3)), ": reduced",
            new Form(Q, Q), ": primitive",
            new Form(Q.pow(3), Q.pow(3)), ": square");
    refused.forEach(
        (form, why) -> assertOutOfBounds("key pk" + why, () -> verify(set(PROVEN, "pk", form))));
    assertThatThrownBy(() -> verify(set(PROVEN, "pk", new Form(c, g.b().negate()))))
        .hasMessageContaining("outside its bounds");

    var orderTwo = new Ciphertext(IDENTITY, new Form(Q.pow(3), Q.pow(3)));
    assertOutOfBounds("key A: square", () -> verify(set(PROVEN, "a", orderTwo.c2())));
    assertOutOfBounds("enc K: square", () -> verify(set(ENC, "k", orderTwo)));
    assertOutOfBounds("enc A: square", () -> verify(set(ENC, "a", orderTwo)));
    assertOutOfBounds("aff D: square", () -> verify(set(AFF, "d", orderTwo)));
    assertOutOfBounds("aff A: square", () -> verify(set(AFF, "a", orderTwo)));
  }

  @Test
  void whatIsNoPowerOfFDoesNotDecrypt() {
    Failures.assertFault(
        PROVER,
        Check.DECRYPTION,
        () -> KEY.decrypt(new Ciphertext(GROUP.g, GROUP.g), Groups.SK, PROVER));
  }
}
