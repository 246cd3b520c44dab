package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

/** Each proof of a link and of a multiplication is verified where it arrives. */
class DishonestMultiplierTest {
  @ParameterizedTest
  @CsvSource({
    "xue-paillier, 3, 3, a proof that does not hold (enc: S)",
    "xue-paillier, 4, 1, a proof that does not hold (aff: D)",
    "xue-paillier, 6, 1, a presignature that does not match",
    "xue-cl, 4, 1, opened a seed other than",
    "xue-cl, 5, 3, a proof that does not hold (key)",
    "xue-cl, 7, 3, a proof that does not hold (enc: K)",
    "xue-cl, 8, 1, a proof that does not hold (aff: D)"
  })
  void anAlteredMessageIsItsSendersFault(String protocol, int number, int culprit, String offence)
      throws Exception {
    LocalKey key = TestKeys.of(protocol, Curve.P256);
    CosignerLink cosigner = key.protocol().accept(TestKeys.context(key, COSIGNER));
    var count = new AtomicInteger();
    UnaryOperator<byte[]> wire =
        message -> count.getAndIncrement() == number ? Edits.flip(message, -1) : message;
    LocalLink.Peer peer = message -> wire.apply(cosigner.answer(wire.apply(message)));

    assertThatThrownBy(() ->
            LocalLink.drive(
                LocalLink.drive(key.protocol().open(TestKeys.context(key, COORDINATOR)), peer)
                    .presign(1),
                peer))
        .hasMessageStartingWith("holder " + culprit)
        .hasMessageContaining(offence);
    assertThat(count).hasValue(number + 1);
    assertThat(cosigner.isOpen()).isEqualTo(culprit == COSIGNER);
  }

  /** Two answers with the same x1' would give the cosigner x1. */
  @Test
  void aCoordinatorWhoseGeneratorRepeatsAnswersAnotherKWithAnotherFactor() throws Exception {
    byte[] first = secondMessage(1);
    byte[] other = secondMessage(2);

    assertThat(secondMessage(1)).isEqualTo(first);
    assertThat(Arrays.mismatch(first, other))
        .as("one bid, and then another Q1'")
        .isBetween(Links.BODY, Links.BODY + 8);
  }

  /** Only what the cosigner draws after its nonces for the sid and the bid depends on the seed. */
  private static byte[] secondMessage(int seed) throws ProtocolFailure {
    var random =
        new SecureRandom() {
          private int draws;

          @Override
          public void nextBytes(byte[] bytes) {
            new Random(++draws > 2 ? 100L * seed + draws : draws).nextBytes(bytes);
          }
        };
    LocalKey key = TestKeys.of("xue-paillier", Curve.P256);
    try (var link =
        new LocalLink(
            key.protocol(),
            key.context(COORDINATOR, COSIGNER, Seeded.random(1)),
            key.context(COSIGNER, COSIGNER, random))) {
      return Links.send(Links.step(link.coordinator().presign(1), link.cosigner())).message();
    }
  }
}
