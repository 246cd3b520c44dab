package org.splitpen.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.card.Bench.CURVE;
import static org.splitpen.card.Bench.DIGEST;
import static org.splitpen.card.Bench.OK;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.OpenSsl;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.card.Wrapper;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.xue.Halves;

class SigningTest {
  private static final int NOT_AUTHENTIC = 0x6988;
  private static final int NUMBER_USED = 0x6a89;
  private static final int BAD_POINT = 0x6a80;
  private static final int BAD_PROOF = 0x6984;
  private static final int R1 = Wrapper.WRAPPED_BYTES;

  private Bench bench;

  @BeforeEach
  void provision() throws ProtocolFailure {
    bench = Bench.provisioned();
  }

  @Test
  void opensslVerifiesItsSignaturesAndItsRecordIsOfExactlyThose(@TempDir Path dir)
      throws Exception {
    var log = new ArrayList<CardLedger.Entry>();
    for (String hex :
        List.of("01", "a5".repeat(20), "00".repeat(32), "ff".repeat(32), "ff".repeat(64))) {
      byte[] digest = HexFormat.of().parseHex(hex);
      Signature signature = bench.sign(2 * log.size(), digest);
      assertThat(OpenSsl.verifies(dir, Bench.KEY.commit().publicKey(), digest, signature)).isTrue();
      log.add(new CardLedger.Entry(2 * log.size() + 1, digest, signature.r()));
    }
    log.add(new CardLedger.Entry(16, new byte[128], bench.sign(15, new byte[128]).r()));

    CardLedger ledger = bench.status().ledger();
    assertThat(ledger.r()).isEqualTo(log.getLast().r());
    assertThat(ledger.follows(0, new byte[32], log)).isTrue();
    assertThat(ledger.follows(1, new byte[32], log.subList(1, 6))).as("one left out").isFalse();
    log.set(0, new CardLedger.Entry(1, DIGEST, log.getFirst().r()));
    assertThat(ledger.follows(0, new byte[32], log)).as("another digest").isFalse();
  }

  @Test
  void aPresignatureThatIsReplayedOrOutOfOrderIsRefused() throws Exception {
    assertThat(bench.verdict(bench.request(3))).isEqualTo(OK);

    assertThat(bench.verdict(bench.request(3))).isEqualTo(NUMBER_USED);
    assertThat(bench.verdict(bench.request(2))).isEqualTo(NUMBER_USED);
    assertThat(bench.status().ledger().signatures()).isOne();
  }

  @Test
  void aPresignatureThatIsAlteredAnotherCardsOrOfAnEarlierBatchIsRefusedAndSpendsNothing()
      throws Exception {
    for (int at : new int[] {0, 16, 39, 200, 399, 400, 415}) {
      assertThat(bench.verdict(Edits.flip(bench.request(0), at))).isEqualTo(NOT_AUTHENTIC);
    }
    assertThat(bench.verdict(Bench.provisioned().request(0))).isEqualTo(NOT_AUTHENTIC);
    byte[] earlier = bench.request(5);
    for (int batch = 0; batch < 2; batch++) {
      bench.provision();
      assertThat(bench.verdict(earlier)).isEqualTo(NOT_AUTHENTIC);
    }
    assertThat(bench.verdict(bench.request(0))).isEqualTo(OK);
  }

  @Test
  void aPointOffTheCurveOrABadProofIsRefusedAndSpendsItsPresignature() throws Exception {
    byte[] order = Oracle.bytesOf(Oracle.order(CURVE), 32);
    List<Map.Entry<Integer, UnaryOperator<byte[]>>> cheats =
        List.of(
            Map.entry(BAD_POINT, it -> Edits.flip(it, R1 + 64)),
            Map.entry(BAD_POINT, it -> Edits.flip(it, R1)),
            Map.entry(BAD_POINT, it -> Edits.flip(it, R1 + 129)),
            Map.entry(BAD_PROOF, it -> Edits.flip(it, -1)),
            Map.entry(BAD_PROOF, it -> Edits.overwrite(it, -32, new byte[32])),
            Map.entry(BAD_PROOF, it -> Edits.overwrite(it, -32, order)),
            Map.entry(
                BAD_PROOF, it -> Edits.overwrite(it, R1, Scalar.of(CURVE, 2).timesBase().encode())),
            Map.entry(
                BAD_PROOF,
                it ->
                    Edits.overwrite(
                        it,
                        -32,
                        Scalar.reduce(CURVE, Arrays.copyOfRange(it, it.length - 32, it.length))
                            .negated()
                            .encode())));
    for (int i = 0; i < cheats.size(); i++) {
      assertThat(bench.verdict(cheats.get(i).getValue().apply(bench.request(i))))
          .isEqualTo(cheats.get(i).getKey());
      assertThat(bench.verdict(bench.request(i))).isEqualTo(NUMBER_USED);
    }
    assertThat(bench.verdict(bench.request(10, bench.begin(10, Links.digest(2)))))
        .as("a proof for another digest")
        .isEqualTo(BAD_PROOF);
    assertThat(bench.verdict(bench.request(11, bench.begin(12, DIGEST))))
        .as("for another presignature")
        .isEqualTo(BAD_PROOF);
    assertThat(bench.status().ledger().signatures()).isZero();
  }

  @Test
  void afterTheOtherHalfHasLeftItsLinkItSignsNothingThere() throws Exception {
    try (var link = LocalLink.open(Links.XUE_OT, Bench.KEY, 2, Seeded.random(1))) {
      Presignature presignature = link.presign(8).getFirst();
      Halves.ofCoordinator(presignature);

      Failures.assertOutOfStep(
          OutOfStep.Reason.UNKNOWN_PRESIGNATURE, () -> presignature.sign(DIGEST, "ana"));
    }
  }
}
