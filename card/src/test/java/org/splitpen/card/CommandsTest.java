package org.splitpen.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.card.Bench.DIGEST;
import static org.splitpen.card.Bench.OK;
import static org.splitpen.card.Bench.PIN;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.card.CardOffer;
import org.splitpen.protocol.card.Commands;
import org.splitpen.protocol.curve.Point;

/** The order of the commands, the PIN, and the loss of power. */
class CommandsTest {
  private static final int NO_PIN = 0x6982;
  private static final int OUT_OF_ORDER = 0x6985;
  private static final byte[] WRONG_PIN = Commands.verify(new byte[6]);

  @Test
  void aNewCardHasAKeyOfItsOwnAndTakesOnlyOneEnrolment() {
    var bench = new Bench();
    bench.ok(Commands.select());

    assertThat(bench.status().enrolled()).isFalse();
    assertThat(bench.status().publicKey()).isNotEqualTo(Bench.enrolled().status().publicKey());
    assertThat(List.of(bench.word(Commands.verify(PIN)), bench.word(Commands.offer(new byte[32]))))
        .containsOnly(OUT_OF_ORDER);
    assertThat(bench.word(Edits.flip(Bench.enrolment(), 20))).isEqualTo(0x6a80);
    bench.ok(Bench.enrolment());
    assertThat(bench.word(Bench.enrolment())).isEqualTo(OUT_OF_ORDER);
    bench.ok(Commands.verify(PIN));
    assertThat(bench.word(Commands.load(new byte[Commands.REQUEST_BYTES]).getFirst()))
        .as("no wrapping key yet")
        .isEqualTo(OUT_OF_ORDER);
  }

  @Test
  void aRequestNeedsThePinAndThenItsPartsInOrderAndEachRequestNeedsItAgain() throws Exception {
    Bench bench = Bench.provisioned();
    List<byte[]> commands = Bench.commands(bench.request(0), DIGEST);
    for (int next = 0; next < commands.size(); next++) {
      for (int other = 1; other < commands.size(); other++) {
        if (other != next) {
          assertThat(bench.word(commands.get(other))).isEqualTo(next == 0 ? NO_PIN : OUT_OF_ORDER);
        }
      }
      bench.ok(commands.get(next));
    }

    assertThat(bench.word(Commands.load(bench.request(1)).getFirst())).isEqualTo(NO_PIN);
  }

  @Test
  void fiveWrongPinsInARowBlockTheCardThroughLossesOfPower() throws Exception {
    Bench bench = Bench.provisioned();
    bench.ok(Commands.verify(PIN));
    assertThat(bench.word(WRONG_PIN)).isEqualTo(0x63c4);
    assertThat(bench.word(Commands.load(bench.request(0)).getFirst())).isEqualTo(NO_PIN);
    bench.ok(Commands.verify(PIN));
    for (int left = 4; left >= 0; left--) {
      assertThat(bench.word(WRONG_PIN)).isEqualTo(0x63c0 + left);
      bench.cutPower();
    }

    assertThat(bench.word(Commands.verify(PIN))).isEqualTo(0x6983);
    assertThat(bench.status().pinTries()).isZero();
  }

  @Test
  void onlyItsCosignersAnswerToItsLatestOfferReplacesTheWrappingKey() throws Exception {
    Bench bench = Bench.provisioned();
    byte[] stale = Commands.agree(bench.offer(2).answer());
    assertThat(bench.word(Commands.agree(bench.offer(1).answer())))
        .as("another signer")
        .isEqualTo(0x6988);
    assertThat(bench.word(stale)).isEqualTo(OUT_OF_ORDER);
    bench.offer(2);
    assertThat(bench.word(stale)).isEqualTo(0x6988);
    assertThat(bench.word(Commands.agree(Edits.flip(bench.offer(2).answer(), 64))))
        .isEqualTo(0x6a80);
    assertThat(bench.word(Commands.agree(Edits.flip(bench.offer(2).answer(), 65))))
        .as("no DER")
        .isEqualTo(0x6988);

    byte[] overtaken = Commands.agree(bench.offer(2).answer());
    assertThat(bench.verdict(bench.request(0))).as("the old batch still signs").isEqualTo(OK);
    assertThat(bench.word(overtaken))
        .as("a signature that the cosigner has not seen")
        .isEqualTo(OUT_OF_ORDER);
  }

  @Test
  void theCosignerTakesOnlyItsCardsOfferForItsNonce() {
    Bench bench = Bench.enrolled();
    Point card = bench.status().publicKey();
    byte[] offer = bench.ok(Commands.offer(DIGEST));

    assertThat(CardOffer.verified(card, DIGEST, offer)).isPresent();
    assertThat(CardOffer.verified(card.negated(), DIGEST, offer)).isEmpty();
    assertThat(CardOffer.verified(card, new byte[32], offer)).isEmpty();
    assertThat(CardOffer.verified(card, DIGEST, Edits.flip(offer, 65 + 16 + 7)))
        .as("another count")
        .isEmpty();
  }

  @Test
  void powerThatIsCutAfterAnyCommandEndsTheSessionAndCostsAtMostOnePresignature() throws Exception {
    Bench bench = Bench.enrolled();
    bench.cutPower();
    byte[] agree = Commands.agree(bench.offer(2).answer());
    bench.cutPower();
    assertThat(bench.word(agree)).isEqualTo(OUT_OF_ORDER);
    bench.provision();
    bench.cutPower();

    for (int done = 1; done <= 5; done++) {
      List<byte[]> commands = Bench.commands(bench.request(2 * done), DIGEST);
      commands.subList(0, done).forEach(bench::ok);
      bench.cutPower();
      commands.subList(done, 5).forEach(it -> assertThat(bench.word(it)).isEqualTo(NO_PIN));
      assertThat(bench.verdict(bench.request(2 * done))).isEqualTo(done < 5 ? OK : 0x6a89);
      assertThat(bench.status().ledger().signatures()).isEqualTo(done);
      assertThat(bench.status().provisioned()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0050000001aa, 6e00",
    "8060000001aa, 6d00",
    "8052010001aa, 6a86",
    "8050030001aa, 6a86",
    "8052000101aa, 6a86",
    "8052000000, 6700",
    "8030000003aabbcc, 6700",
    "8050010001aa, 6700",
    "8040000001aa, 6700"
  })
  void aMalformedCommandGetsItsStatusWordAndChangesNothing(String command, String word)
      throws Exception {
    Bench bench = Bench.provisioned();
    byte[] before = bench.ok(Commands.status());
    List<byte[]> commands = Bench.commands(bench.request(0), DIGEST);
    commands.subList(0, 4).forEach(bench::ok);

    assertThat(bench.word(HexFormat.of().parseHex(command)))
        .isEqualTo(HexFormat.fromHexDigits(word));
    assertThat(bench.ok(Commands.status())).isEqualTo(before);
    bench.ok(commands.getLast());
  }
}
