package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Edits.flip;
import static org.splitpen.protocol.Edits.overwrite;
import static org.splitpen.protocol.Edits.resize;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.BODY;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.context;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;
import static org.splitpen.protocol.Links.step;
import static org.splitpen.protocol.Oracle.bytesOf;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.protocol.xue.Script.Message;

/** Sections 4 and 5: each check is tripped, names the cheat, and ends the link that caught it. */
class DishonestPartyTest {
  private static final int SCALAR = 32;
  private static final int POINT = 65;
  private static final int OFFER = POINT + 2 * SCALAR;
  private static final Point G = Scalar.of(CURVE, 1).timesBase();
  private static final byte[] Q = bytesOf(Oracle.order(CURVE), SCALAR);

  private static void assertCaught(Message message, Check check, UnaryOperator<byte[]> edit) {
    var script = new Script().altering(message, edit);

    assertFault(message.sender(), check, script::run);

    assertThat(script.isOpenAtReceiverOf(message)).isFalse();
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "M1, the nonce, 42, EXTENSION",
    "M1, cg, 74, EXTENSION",
    "M1, the first u, 106, EXTENSION",
    "M1, the last u, -65, EXTENSION",
    "M1, the first half of wt, -64, EXTENSION",
    "M1, the second half of wt, -33, EXTENSION",
    "M1, tau, -1, EXTENSION",
    "M2, the salt, 42, MULTIPLICATION",
    "M2, the first Y, 105, MULTIPLICATION",
    "M2, the last Y, -289, MULTIPLICATION",
    "M2, the last v, -33, MULTIPLICATION",
    "M2, mu, -1, MULTIPLICATION",
    "M3, gs, 42, GADGET_OPENING",
    "M3, the blind, -1, GADGET_OPENING",
    "M4, the first r1, 138, PRESIGNATURE",
    "M4, the last cc, -1, PRESIGNATURE",
    "SIGN, the digest, 44, NONCE_PROOF",
    "SIGN, the proof, -1, NONCE_PROOF",
    "SIGN_REPLY, s2, 73, SIGNATURE",
    "SIGN_REPLY, the proof, -33, NONCE_OPENING",
    "SIGN_REPLY, the blind, -1, NONCE_OPENING",
  })
  void oneWrongBitIsCaught(Message message, String field, int offset, Check check) {
    assertCaught(message, check, bytes -> flip(bytes, offset));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource({
    "M4, Q1', 42, PRESIGNATURE",
    "SIGN, R1, -162, NONCE_PROOF",
    "SIGN, T, -97, NONCE_PROOF",
    "SIGN_REPLY, A, 74, NONCE_OPENING",
  })
  void anotherPointIsCaught(Message message, String field, int offset, Check check) {
    assertCaught(message, check, bytes -> overwrite(bytes, offset, G.encode()));
  }

  @Test
  void swappedOffersAreCaught() {
    assertCaught(
        Message.M4,
        Check.PRESIGNATURE,
        m4 -> {
          byte[] first = Arrays.copyOfRange(m4, BODY, BODY + OFFER);
          byte[] second = Arrays.copyOfRange(m4, BODY + OFFER, BODY + 2 * OFFER);
          return overwrite(overwrite(m4, BODY, second), BODY + OFFER, first);
        });
  }

  @Test
  void aCosignerThatCommittedToANonceItCannotProveIsCaught() throws Exception {
    var link = open();
    var m4 = send(step(step(link.coordinator().presign(8), link.cosigner()), link.cosigner()));
    byte[] bid = Arrays.copyOfRange(m4.message(), 2, 34);
    var place = new Place(new Pair("xue-ot", context(COSIGNER)), bid, 0);
    byte[] nonce = new Nonce(G, new Proof(G, Scalar.of(CURVE, 1))).encode();
    byte[] blind = new byte[32];
    byte[] commitment = Commitment.to(NonceContexts.cosigner(place), nonce, blind);
    byte[] m5 = overwrite(link.cosigner().answer(m4.message()), BODY, commitment);
    Presignature first = ((Turn.Done<List<Presignature>>) m4.receive(m5)).value().getFirst();
    byte[] reply =
        place.header().reply(0).bytes(new byte[SCALAR]).bytes(nonce).bytes(blind).finish();

    assertFault(
        COSIGNER, Check.NONCE_PROOF, () -> send(first.sign(digest(1), "ana")).receive(reply));

    assertThat(link.coordinator().isOpen()).isFalse();
  }

  @Test
  void aProofForOnePresignatureIsNoGoodForAnother() throws Exception {
    var link = open();
    byte[] forFirst = send(link.presign(8).getFirst().sign(digest(1), "ana")).message();

    assertFault(COORDINATOR, Check.NONCE_PROOF, () -> link.consent(flip(forFirst, BODY - 1)));

    assertThat(link.cosigner().pooled()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aBodyOfTheWrongLengthIsCaught(Message message) {
    assertCaught(message, Check.ENCODING, bytes -> resize(bytes, 1));
    assertCaught(message, Check.ENCODING, bytes -> resize(bytes, -1));
  }

  @ParameterizedTest
  @CsvSource({
    "BASE_OT, 42",
    "BASE_OT_REPLY, 42",
    "BASE_OT_REPLY, -65",
    "M4, 42",
    "SIGN, -162",
    "SIGN_REPLY, 74"
  })
  void aPointOffTheCurveIsCaught(Message message, int offset) {
    assertCaught(message, Check.ENCODING, bytes -> flip(bytes, offset + POINT - 1));
  }

  @ParameterizedTest
  @CsvSource({"M2, 74", "M2, -320", "M2, -64", "M4, 107", "M4, -32", "SIGN, -32", "SIGN_REPLY, 42"})
  void aScalarThatIsNotBelowTheOrderIsCaught(Message message, int offset) {
    assertCaught(message, Check.ENCODING, bytes -> overwrite(bytes, offset, Q));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 1032, 65528})
  void aBatchOfAForbiddenSizeIsCaught(int count) {
    assertCaught(
        Message.M0, Check.ENCODING, m0 -> overwrite(m0, BODY, new Writer().u16(count).finish()));
  }

  @ParameterizedTest
  @CsvSource({"0, 61", "129, 61", "32, ff"})
  void aBadDigestOrClientNameIsCaught(int digestBytes, String client) {
    assertCaught(
        Message.SIGN,
        Check.ENCODING,
        request ->
            new Writer()
                .bytes(Arrays.copyOf(request, BODY))
                .sized(new byte[digestBytes])
                .sized(HexFormat.of().parseHex(client))
                .bytes(
                    Arrays.copyOfRange(
                        request, request.length - Nonce.bytes(CURVE), request.length))
                .finish());
  }

  @Test
  void r1AndTheShareStayInUntilTheCosignersNonceIsFixed() throws Exception {
    var honest = new Script();
    honest.run();
    byte[] r1 =
        Arrays.copyOfRange(honest.sent.get(Message.M4), BODY + POINT, BODY + POINT + SCALAR);
    var cheating = new Script().altering(Message.M3, m3 -> flip(m3, BODY));

    assertFault(COSIGNER, Check.GADGET_OPENING, cheating::run);

    assertThat(hex(honest.sent.get(Message.M0)) + hex(honest.sent.get(Message.M2)))
        .doesNotContain(hex(r1));
    assertThat(honest.coordinatorUnsealings).hasValue(1);
    assertThat(cheating.coordinatorUnsealings).hasValue(0);
    assertThat(cheating.sent).doesNotContainKey(Message.M4);
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
