package org.splitpen.alternatives.dkls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.BODY;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.send;

import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.Hashes;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

class DishonestPartyTest {
  private static final int POINT = 65;
  private static final int SCALAR = 32;
  private static final byte[] G = Scalar.of(Curve.P256, 1).timesBase().encode();

  private LocalKey key;
  private LocalLink link;
  private Turn.Send<Signature> first;

  @BeforeEach
  void begin() throws ProtocolFailure {
    key = TestKeys.of("dkls", Curve.P256);
    link = TestKeys.link(key);
    first = send(TestKeys.presign(key, link).sign(Links.digest(1), "ana"));
  }

  private Turn.Send<Signature> second(UnaryOperator<byte[]> reply) throws ProtocolFailure {
    return send(first.receive(reply.apply(link.consent(first.message()))));
  }

  @Test
  void onlyTheSecondMessageReleasesTheSignatureAndNamesItsR() throws Exception {
    var second = second(it -> it);
    var done = (Turn.Done<Signature>) second.receive(link.consent(second.message()));

    assertThat(first.releases()).isEmpty();
    assertThat(second.releases())
        .contains(HexFormat.of().formatHex(done.value().fixedWidth(), 0, SCALAR));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"e0, 1", "e1, 2", "e2, 3", "n1, 4", "n2, 5"})
  void aCoordinatorThatAltersAnInputOrAPadGetsNoS(String name, int scalar) throws Exception {
    byte[] altered =
        Edits.flip(second(it -> it).message(), BODY + 2 * POINT + (scalar + 1) * SCALAR - 1);

    assertFault(COORDINATOR, Check.SIGNATURE, () -> link.consent(altered));
    assertThat(link.cosigner().isOpen()).as(name).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, POINT})
  void aCoordinatorMustProveItsNonce(int point) throws Exception {
    byte[] altered = Edits.overwrite(second(it -> it).message(), BODY + point, G);

    assertFault(COORDINATOR, Check.NONCE_PROOF, () -> link.consent(altered));
  }

  @Test
  void theProofsChallengeHashesItsBaseClaimAndAnnouncement() {
    List<Point> points =
        Stream.of(2, 3, 4).map(it -> Scalar.of(Curve.P256, it).timesBase()).toList();

    assertThat(NonceProof.challenge(Forgery.CONTEXT, points.get(0), points.get(1), points.get(2)))
        .isEqualTo(Scalar.of(Curve.P256, Hashes.of("pok-base", 384, points)));
  }

  @Test
  void aLinkThatClosesForgetsTheSignaturesThatWereUnderWay() throws Exception {
    byte[] second = second(it -> it).message();
    assertThat(link.cosigner().pooled()).as("they count against its memory").isEqualTo(8);
    link.cosigner().close();

    Failures.assertOutOfStep(OutOfStep.Reason.CLOSED, () -> link.consent(second));
  }

  @Test
  void aCoordinatorCannotHaveAnotherDigestSignedThanItAskedFor() throws Exception {
    var second = send(first.receive(link.consent(Edits.flip(first.message(), BODY + 2))));

    assertFault(COORDINATOR, Check.NONCE_PROOF, () -> link.consent(second.message()));
  }

  /** The pads come out wrong for it, so it cannot finish, and whatever it sends is a fault. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aCosignerThatAltersAnInputGetsNoSignature(int input) throws Exception {
    var second = second(reply -> Edits.flip(reply, BODY + POINT + input * SCALAR - 1));

    assertThatThrownBy(() -> link.consent(second.message()))
        .hasMessageContaining(Check.SIGNATURE.offence());
  }

  @Test
  void aCosignerWhoseSDoesNotVerifyIsAtFault() throws Exception {
    var second = second(it -> it);

    assertFault(
        COSIGNER,
        Check.SIGNATURE,
        () -> second.receive(Edits.flip(link.consent(second.message()), -1)));
  }
}
