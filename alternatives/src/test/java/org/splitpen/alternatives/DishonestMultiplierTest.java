package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.protocol.Edits;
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
}
