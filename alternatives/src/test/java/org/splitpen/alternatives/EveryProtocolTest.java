package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.send;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.OpenSsl;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.generation.Generation;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

/** What every protocol must do in memory. */
class EveryProtocolTest {
  static List<String> protocols() {
    return Protocols.names();
  }

  static Stream<Arguments> otherCurves() {
    return protocols().stream()
        .flatMap(name ->
            Protocols.named(name).orElseThrow().curves().stream()
                .filter(it -> it != Curve.P256)
                .map(it -> Arguments.of(name, it)));
  }

  @Test
  void thereAreFive() {
    assertThat(protocols())
        .containsExactly("dkls", "lindell17", "xue-cl", "xue-ot", "xue-paillier");
  }

  @ParameterizedTest
  @CsvSource({
    "dkls, 130000",
    "lindell17, 2000",
    "xue-cl, 4000",
    "xue-ot, 45000",
    "xue-paillier, 10000"
  })
  void opensslVerifiesASignatureOfNoMoreThanItsBytes(
      String protocol, long mostBytes, @TempDir Path dir) throws Exception {
    assertThat(signs(protocol, Curve.P256, dir)).isLessThan(mostBytes);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("otherCurves")
  void opensslVerifiesSignaturesOnEveryCurveThatItOffers(
      String protocol, Curve curve, @TempDir Path dir) throws Exception {
    assertThat(signs(protocol, curve, dir)).isPositive();
  }

  /** Returns the bytes for one signature. */
  private static long signs(String protocol, Curve curve, Path dir) throws Exception {
    LocalKey key = TestKeys.of(protocol, curve);
    try (LocalLink link = TestKeys.link(key)) {
      long before = link.traffic();
      List<Presignature> batch = link.presign(key.protocol().batchSizes().step());
      for (Presignature presignature : batch) {
        byte[] digest = presignature.index() == 1 ? new byte[32] : digest(presignature.index());
        assertThat(
                OpenSsl.verifies(
                    dir, key.commit().publicKey(), digest, link.sign(presignature, digest)))
            .isTrue();
      }
      return (link.traffic() - before) / batch.size();
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void noMessageOfASignatureIsAnsweredTwiceAndOnlyTheLastAnswerNeedsARecord(String protocol)
      throws Exception {
    LocalKey key = TestKeys.of(protocol, Curve.P256);
    try (LocalLink link = TestKeys.link(key)) {
      Presignature presignature = TestKeys.presign(key, link);
      var answers = new ArrayList<SigningAnswer>();
      Signature signature =
          LocalLink.drive(
              presignature.sign(digest(1), "ana"),
              message -> {
                try (SigningRequest request = link.cosigner().take(message)) {
                  assertThat(List.of(request.bid(), request.index(), request.client()))
                      .containsExactly(presignature.bid(), presignature.index(), "ana");
                  assertThat(request.digest()).isEqualTo(digest(1));
                  answers.add(request.sign());
                  assertThatThrownBy(request::sign).isInstanceOf(OutOfStep.class);
                }
                assertThatThrownBy(() -> link.cosigner().take(message))
                    .isInstanceOf(OutOfStep.class);
                return answers.getLast().reply();
              });

      assertThat(HexFormat.of().formatHex(signature.fixedWidth()))
          .startsWith(((PartialSignature) answers.removeLast()).r());
      assertThat(answers).allMatch(SigningAnswer.Interim.class::isInstance);
      assertOutOfStep(
          OutOfStep.Reason.UNKNOWN_PRESIGNATURE, () -> presignature.sign(digest(2), "ana"));
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aRefusedRequestIsSpentAndAFaultEndsTheLink(String protocol) throws Exception {
    LocalKey key = TestKeys.of(protocol, Curve.P256);
    try (LocalLink link = TestKeys.link(key)) {
      byte[] refused = send(TestKeys.presign(key, link).sign(digest(1), "ana")).message();
      link.cosigner().take(refused).close();
      assertThatThrownBy(() -> link.consent(refused)).isInstanceOf(OutOfStep.class);

      Turn.Send<Signature> turn = send(TestKeys.presign(key, link).sign(digest(1), "ana"));
      byte[] reply = link.consent(turn.message());
      assertFault(COSIGNER, Check.ENCODING, () -> turn.receive(Edits.resize(reply, 1)));
      assertThat(link.coordinator().isOpen()).isFalse();
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aRefreshKeepsTheProtocolExceptFromLindell17ToTheDefault(String protocol) throws Exception {
    var holders = LocalHolders.of(Curve.P256, protocol, 2, TestKeys.RANDOM);
    LocalKey key = holders.generate(TestKeys.RANDOM);
    SharedKey current = key.commit().key();
    for (String next : protocols()) {
      Proposal proposal = Proposal.toRefresh(current, 1, List.of(), next);
      Step<Generation> joining =
          () ->
              Generation.refresh(
                  proposal, current, 2, key.share(2), holders.identity(2), TestKeys.RANDOM);
      if (next.equals(protocol) || (protocol.equals("lindell17") && next.equals("xue-ot"))) {
        assertThat(joining.run().message()).isNotEmpty();
      } else {
        assertOutOfStep(OutOfStep.Reason.OTHER_KEY, joining::run);
      }
    }
  }
}
