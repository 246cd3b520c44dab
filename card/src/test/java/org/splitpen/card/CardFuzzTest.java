package org.splitpen.card;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.card.CardOffer;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.card.Commands;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

class CardFuzzTest {
  private static Bench bench;
  private static List<byte[]> valid;

  static Stream<byte[]> scripts() {
    return Edits.scripts(200);
  }

  /** One command of a spent request is edited, or an enrolment's or a provisioning's is put in. */
  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void anEditedCommandGetsAKnownStatusWordAndNoSignature(byte[] edits) throws Exception {
    if (bench == null) {
      bench = Bench.provisioned();
      valid = new ArrayList<>(Bench.commands(bench.request(0), Bench.DIGEST));
      valid.forEach(bench::ok);
      valid.addAll(
          List.of(
              Commands.status(),
              Bench.enrolment(),
              Commands.offer(Bench.DIGEST),
              Commands.agree(bench.offer(2).answer())));
    }
    bench.cutPower();
    byte[] before = bench.status().ledger().encode();
    int choice = Edits.choice(edits, valid.size());
    valid.subList(0, Math.min(choice, 4)).forEach(bench::ok);
    if (choice == valid.size() - 1) {
      bench.offer(2);
    }

    assertThat(bench.word(Edits.apply(edits, valid.get(choice))))
        .isIn(
            0x9000, 0x63c4, 0x6700, 0x6982, 0x6985, 0x6988, 0x6999, 0x6a80, 0x6a86, 0x6a89, 0x6d00,
            0x6e00);
    bench.cutPower();
    bench.ok(valid.getFirst());
    assertThat(bench.status().ledger().encode()).isEqualTo(before);
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void whatAHostDecodesHasOneEncoding(byte[] edits) {
    var ledger =
        new CardLedger(KeyId.of(new byte[16]), 3, 2, 1, Scalar.of(Bench.CURVE, 5), Bench.DIGEST);
    Point point = Bench.KEY.commit().publicKey();
    byte[] status =
        Edits.apply(
            edits, new Writer().u8(1).u8(2).u8(5).point(point).bytes(ledger.encode()).finish());
    CardStatus.decode(status).ifPresent(it -> assertThat(status).endsWith(it.ledger().encode()));
    assertThat(
            CardOffer.verified(
                point,
                Bench.DIGEST,
                Edits.apply(
                    edits,
                    new Writer().point(point).bytes(ledger.encode()).bytes(new byte[70]).finish())))
        .isEmpty();

    byte[] log =
        Edits.apply(
            edits,
            CardLedger.Entry.encode(List.of(new CardLedger.Entry(1, Bench.DIGEST, ledger.r()))));
    try {
      assertThat(CardLedger.Entry.encode(CardLedger.Entry.readAll(new Reader(log, 1))))
          .isEqualTo(log);
    } catch (PeerFault fault) {
      assertThat(edits).isNotEmpty();
    }
  }
}
