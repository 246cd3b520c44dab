package org.splitpen.party.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.store.sealing.Run;

class NeedFuzzTest {
  static Stream<byte[]> messages() {
    var need = new Need(Offerings.type("lindell17"), Curve.P384, new Run("a", 1, 1), "monday");
    return Stream.of(need.write().finish(), new PartsMade(1, 4, false).encode(), new byte[0]);
  }

  @MethodSource("messages")
  @FuzzTest(maxDuration = "30s")
  void aNeedIsOfferedOrRefused(byte[] message) {
    try {
      Need need = Need.read(new Reader(message, 1), new Run("a", 2, 1));
      assertThat(need.protocol().curves()).contains(need.curve());
      assertThat(need.occasion()).isNotEmpty();
    } catch (PeerFault fault) {
      assertThat(fault.culprit()).isOne();
    } catch (Problem problem) {
      assertThat(problem.type()).isEqualTo(ProblemType.BAD_REQUEST);
    }
  }

  @MethodSource("messages")
  @FuzzTest(maxDuration = "30s")
  void progressHasOneEncoding(byte[] message) {
    try {
      assertThat(PartsMade.read(new Reader(message, 2)).encode()).isEqualTo(message);
    } catch (PeerFault fault) {
      assertThat(fault.culprit()).isEqualTo(2);
    }
  }
}
