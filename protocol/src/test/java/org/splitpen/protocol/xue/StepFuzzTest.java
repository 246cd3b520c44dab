package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.context;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Lifetime;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.Request;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Single steps on dealt secrets. With no base OTs to wait for, a fuzzer gets many more tries. */
class StepFuzzTest {
  private static final Pair COORDINATORS = new Pair("xue-ot", context(COORDINATOR));
  private static final Pair COSIGNERS = new Pair("xue-ot", context(COSIGNER));
  private static final byte[] BID = Links.digest(1);
  private static final byte[] DIGEST = Links.digest(2);

  static Stream<byte[]> scripts() {
    return Edits.scripts(100);
  }

  private static SecretScalar secret(long value) {
    return Scalar.of(CURVE, value).secretCopy();
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void onlyTheHonestM4Passes(byte[] edits) {
    var honest = new Writer();
    Offer.of(new Product(secret(3), secret(4)), Scalar.of(CURVE, 9), COORDINATORS.unsealX1())
        .write(honest);
    List<Product> products = List.of(new Product(secret(5), secret(3 * 5 - 4)));
    byte[] m4 = Edits.apply(edits, honest.finish());
    try {
      Presigning.accept(COSIGNERS, BID, products, new Reader(m4, COORDINATOR));
      assertThat(m4).isEqualTo(honest.finish());
    } catch (PeerFault fault) {
      assertThat(m4).isNotEqualTo(honest.finish());
    }
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void anEditedRequestOrReplyIsRefusedOrDoesNoHarm(byte[] edits) {
    boolean editsRequest = Edits.choice(edits, 2) == 0;
    // x = x1' a + x2', for x1' = 3 and a = 5.
    SecretScalar share = COORDINATORS.unsealX1().add(COSIGNERS.unsealX2()).subtract(secret(3 * 5));
    var theirs =
        new CosignerPresignature(
            new Place(COSIGNERS, BID, 0), secret(5), secret(5).invert(), share);
    try {
      var ours =
          new CoordinatorPresignature(
              new CoordinatorEnd(COORDINATORS, new Lifetime(), BID),
              new Place(COORDINATORS, BID, 0),
              secret(3),
              theirs.commitment());
      var turn = Links.send(ours.sign(DIGEST, "ana"));

      var in =
          new Reader(
              editsRequest ? Edits.apply(edits, turn.message()) : turn.message(), COORDINATOR);
      Header.ofRequest(CURVE, in);
      byte[] reply = new Request(new Lifetime(), theirs, in).sign().reply();
      var done =
          (Turn.Done<Signature>) turn.receive(editsRequest ? reply : Edits.apply(edits, reply));

      assertThat(Oracle.verifies(COORDINATORS.publicKey(), DIGEST, done.value())).isTrue();
    } catch (PeerFault fault) {
      assertThat(fault.culprit()).isEqualTo(editsRequest ? COORDINATOR : COSIGNER);
    } catch (ProtocolFailure outOfStep) {
      assertThat(edits).isNotEmpty();
    }
  }
}
