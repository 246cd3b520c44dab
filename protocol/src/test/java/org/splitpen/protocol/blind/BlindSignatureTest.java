package org.splitpen.protocol.blind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Oracle.integer;
import static org.splitpen.protocol.Oracle.theirs;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Fixtures;
import org.splitpen.protocol.memory.LocalBlind;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

class BlindSignatureTest {
  private static final Curve CURVE = Curve.P256;
  private static final BigInteger Q = Oracle.order(CURVE);
  private static final ECPoint G = Oracle.domain(CURVE).getG();
  private static final int COSIGNER = 2;

  private final SecureRandom random = Seeded.random(9);
  private LocalKey key;
  private BlindCoordinator first;
  private BlindCosigner cosigner;

  /** All that the two holders see of a request. */
  private record View(Point nonce, BigInteger blinded, BigInteger s) {}

  private record Signed(int message, BlindSignature signature) {
    BigInteger h(Point key) {
      return integer(BlindSignature.challenge(key, signature.nonce(), digest(message)));
    }
  }

  @BeforeEach
  void generate() throws ProtocolFailure {
    key = LocalHolders.of(CURVE, Blind.NAME, 2, random).generate(random);
    begin();
  }

  private void begin() throws ProtocolFailure {
    first = new BlindCoordinator(key.context(COORDINATOR, COSIGNER, random));
    cosigner = new BlindCosigner(key.context(COSIGNER, COSIGNER, random), first.message());
  }

  private byte[] consent(byte[] message) throws ProtocolFailure {
    return cosigner.take(message).sign().reply();
  }

  private Scalar answer(LocalLink.Peer peer) throws ProtocolFailure {
    return first.receive(cosigner.reply()).answer(Scalar.of(CURVE, 5), "ana", peer);
  }

  private static BigInteger x(Point point) {
    return theirs(point).getAffineXCoord().toBigInteger().mod(Q);
  }

  @ParameterizedTest
  @EnumSource(names = {"P256", "SECP256K1"})
  void aSignatureHoldsInBouncyCastleAndForItsOwnMessageAndKeyAlone(Curve curve) throws Exception {
    LocalKey own = LocalHolders.of(curve, Blind.NAME, 2, random).generate(random);
    Point publicKey = own.commit().publicKey();
    BlindSignature signature =
        BlindSignature.decode(curve, LocalBlind.sign(own, digest(1), random).encode())
            .orElseThrow();
    ECPoint nonce = theirs(signature.nonce());

    assertThat(Oracle.domain(curve).getG().multiply(integer(signature.s())))
        .isEqualTo(
            theirs(publicKey)
                .multiply(new Signed(1, signature).h(publicKey))
                .add(nonce.multiply(nonce.getAffineXCoord().toBigInteger())));
    assertThat(signature.verifies(publicKey, digest(1))).isTrue();
    assertThat(signature.verifies(publicKey, digest(2))).isFalse();
    assertThat(signature.verifies(publicKey.negated(), digest(1))).isFalse();
    assertThat(
            new BlindSignature(signature.nonce().negated(), signature.s())
                .verifies(publicKey, digest(1)))
        .isFalse();
  }

  @Test
  void theRequesterRefusesANonceWhoseXIsZero() {
    byte[] compressed = new byte[33];
    compressed[0] = 2;
    byte[] onTheAxis = Oracle.domain(CURVE).getCurve().decodePoint(compressed).getEncoded(false);

    assertThat(
            Blinding.of(
                key.commit().publicKey(),
                Point.decode(CURVE, onTheAxis).orElseThrow(),
                digest(1),
                random))
        .isEmpty();
  }

  @Test
  void aSignatureOfFormat1StillVerifies() throws ProtocolFailure {
    var in = new Reader(Fixtures.read("blind-signature"), COORDINATOR);
    Point publicKey = in.point(CURVE);

    assertThat(
            BlindSignature.decode(CURVE, in.bytes(66)).orElseThrow().verifies(publicKey, digest(1)))
        .isTrue();
  }

  @Test
  void everyViewFitsEverySignatureWhereThePapersOneFactorFitsOnlyItsOwn() throws Exception {
    Point publicKey = key.commit().publicKey();
    var views = new ArrayList<View>();
    var signed = new ArrayList<Signed>();
    var papersViews = new ArrayList<View>();
    var papersSigned = new ArrayList<Signed>();
    for (int i = 0; i < 4; i++) {
      begin();
      BlindCoordinator.Open open = first.receive(cosigner.reply());
      Blinding blinding = Blinding.of(publicKey, open.nonce(), digest(i), random).orElseThrow();
      Scalar s = open.answer(blinding.blinded(), "ana", this::consent);
      views.add(new View(open.nonce(), integer(blinding.blinded()), integer(s)));
      signed.add(new Signed(i, blinding.unblind(s).orElseThrow()));
      asInThePaper(i, papersViews, papersSigned);
    }

    for (int i = 0; i < 4; i++) {
      for (int j = 0; j < 4; j++) {
        assertThat(missingBlind(views.get(i), signed.get(j)).orElseThrow())
            .as("view %d, signature %d", i, j)
            .isNotZero();
        // The paper has no b, so the holders pick the pair for which none is needed.
        assertThat(
                missingBlind(papersViews.get(i), papersSigned.get(j)).orElseThrow().signum() == 0)
            .isEqualTo(i == j);
      }
    }
  }

  /** The b that, with the u that m' gives, turns this view into this signature, if there is one. */
  private Optional<BigInteger> missingBlind(View view, Signed signed) {
    BigInteger r = x(signed.signature.nonce());
    BigInteger u =
        signed
            .h(key.commit().publicKey())
            .multiply(x(view.nonce))
            .multiply(view.blinded.multiply(r).modInverse(Q));
    BigInteger b =
        integer(signed.signature.s())
            .multiply(r.modInverse(Q))
            .subtract(view.s.multiply(u).multiply(x(view.nonce).modInverse(Q)))
            .mod(Q);
    return Optional.of(b)
        .filter(_ ->
            theirs(view.nonce)
                .multiply(u.mod(Q))
                .add(G.multiply(b))
                .equals(theirs(signed.signature.nonce())));
  }

  private void asInThePaper(int message, List<View> views, List<Signed> signed)
      throws ProtocolFailure {
    begin();
    BlindCoordinator.Open open = first.receive(cosigner.reply());
    Scalar u = SecretScalar.random(CURVE, random).reveal();
    Point nonce = u.times(open.nonce());
    Scalar scale = u.times(nonce.xModOrder()).times(open.nonce().xModOrder().inverse());
    Scalar blinded =
        BlindSignature.challenge(key.commit().publicKey(), nonce, digest(message))
            .times(scale.inverse());
    Scalar s = open.answer(blinded, "ana", this::consent);
    views.add(new View(open.nonce(), integer(blinded), integer(s)));
    signed.add(new Signed(message, new BlindSignature(nonce, s.times(scale))));
    assertThat(signed.getLast().signature.verifies(key.commit().publicKey(), digest(message)))
        .isTrue();
  }

  @Test
  void neitherHolderAnswersTwice() throws Exception {
    BlindCoordinator.Open open = first.receive(cosigner.reply());
    var sent = new ArrayList<byte[]>();
    open.answer(
        Scalar.of(CURVE, 5),
        "ana",
        message -> {
          sent.add(message);
          return consent(message);
        });

    assertOutOfStep(OutOfStep.Reason.OUT_OF_ORDER, () -> consent(Edits.flip(sent.getFirst(), 0)));
    assertOutOfStep(
        OutOfStep.Reason.OUT_OF_ORDER,
        () -> open.answer(Scalar.of(CURVE, 6), "ana", this::consent));
    assertOutOfStep(OutOfStep.Reason.OUT_OF_ORDER, () -> first.receive(cosigner.reply()));
  }

  @Test
  void aCosignerMustProveItsNonceForThisCommitmentAndGiveItsTruePart() throws Exception {
    var other =
        new BlindCosigner(key.context(COSIGNER, COSIGNER, random), Edits.flip(first.message(), -1));
    assertFault(COSIGNER, Check.NONCE_PROOF, () -> first.receive(other.reply()));

    begin();
    assertFault(COSIGNER, Check.SIGNATURE, () -> answer(it -> Edits.flip(consent(it), -1)));
  }

  @Test
  void aCoordinatorMustOpenWhatItCommittedToProveItAndSendNoZero() throws Exception {
    assertFault(COORDINATOR, Check.NONCE_OPENING, () -> answer(it -> consent(Edits.flip(it, -1))));
    begin();
    assertFault(
        COORDINATOR,
        Check.ENCODING,
        () -> answer(it -> consent(Edits.overwrite(it, 0, new byte[32]))));

    Point g = Scalar.of(CURVE, 1).timesBase();
    byte[] unproven = new Nonce(g, new Proof(g, Scalar.of(CURVE, 1))).encode();
    byte[] commitment =
        Commitment.to(
            new Joint(key.context(COORDINATOR, COSIGNER, random)).coordinatorNonce(),
            unproven,
            new byte[32]);
    cosigner =
        new BlindCosigner(
            key.context(COSIGNER, COSIGNER, random),
            Edits.overwrite(first.message(), -32, commitment));
    assertFault(
        COORDINATOR,
        Check.NONCE_PROOF,
        () ->
            consent(
                new Writer()
                    .scalar(Scalar.of(CURVE, 5))
                    .text("ana")
                    .bytes(unproven)
                    .bytes(new byte[32])
                    .finish()));
    assertOutOfStep(
        OutOfStep.Reason.OTHER_KEY,
        () ->
            new BlindCosigner(
                key.context(COSIGNER, COSIGNER, random), Edits.flip(first.message(), 1)));
  }

  @Test
  void aRequesterTakesNoWrongAnswer() throws Exception {
    BlindCoordinator.Open open = first.receive(cosigner.reply());
    Blinding blinding =
        Blinding.of(key.commit().publicKey(), open.nonce(), digest(1), random).orElseThrow();

    assertThat(blinding.unblind(open.answer(blinding.blinded(), "ana", this::consent).negated()))
        .isEmpty();
  }

  @Test
  void aBlindKeyOpensNoLinkAndNoOtherKeySignsBlindly() {
    assertThatThrownBy(() -> Links.XUE_OT.accept(key.context(COSIGNER, COSIGNER, random)))
        .hasMessageContaining("another protocol");
    assertThatThrownBy(() -> new BlindCosigner(Links.context(Links.COSIGNER), first.message()))
        .hasMessageContaining("another protocol");
  }

  @Test
  void aSignatureOfFormatOneStillVerifies() {
    Point publicKey =
        Point.decompress(
                CURVE,
                HexFormat.of()
                    .parseHex("03160879516d81935b17349c29e788bfcec5e7dbfce7b71f4f7bcceeefced8ad97"))
            .orElseThrow();
    byte[] frozen =
        HexFormat.of()
            .parseHex(
                "0103a95b5b7cd309aadc9f312e0a61de2cda69708745e6accc325183882ede5d92b63f93304d84885d0ea3ee1bf44b00a2f711cd6496b9f8d6aa9875b01df5f66baf");

    assertThat(BlindSignature.decode(CURVE, frozen).orElseThrow().verifies(publicKey, new byte[32]))
        .isTrue();
    assertThat(BlindSignature.decode(CURVE, Edits.overwrite(frozen, 0, new byte[] {2}))).isEmpty();
  }
}
