package org.splitpen.protocol.blind;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.memory.LocalHolders;
import org.splitpen.protocol.memory.LocalKey;

class BlindFuzzTest {
  private static final SecureRandom RANDOM = Seeded.random(10);

  static Stream<byte[]> scripts() {
    return Edits.scripts(100);
  }

  /** One of the four messages, or the signature, is edited. */
  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void anEditIsRefusedOrDoesNoHarm(byte[] edits) throws Exception {
    LocalKey key = LocalHolders.of(Curve.P256, Blind.NAME, 2, RANDOM).generate(RANDOM);
    Point publicKey = key.commit().publicKey();
    var count = new AtomicInteger();
    UnaryOperator<byte[]> wire =
        it -> count.getAndIncrement() == Edits.choice(edits, 5) ? Edits.apply(edits, it) : it;
    try {
      var first = new BlindCoordinator(key.context(1, 2, RANDOM));
      var cosigner = new BlindCosigner(key.context(2, 2, RANDOM), wire.apply(first.message()));
      BlindCoordinator.Open open = first.receive(wire.apply(cosigner.reply()));
      Blinding blinding = Blinding.of(publicKey, open.nonce(), edits, RANDOM).orElseThrow();
      Scalar s =
          open.answer(
              blinding.blinded(),
              "ana",
              it -> wire.apply(cosigner.take(wire.apply(it)).sign().reply()));
      byte[] signature = blinding.unblind(s).orElseThrow().encode();
      byte[] read = wire.apply(signature);
      assertThat(
              BlindSignature.decode(Curve.P256, read)
                  .filter(it -> it.verifies(publicKey, edits))
                  .isPresent())
          .isEqualTo(Arrays.equals(read, signature));
    } catch (ProtocolFailure refused) {
      assertThat(edits).isNotEmpty();
    }
  }
}
