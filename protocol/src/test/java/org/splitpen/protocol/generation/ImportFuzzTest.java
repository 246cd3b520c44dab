package org.splitpen.protocol.generation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Holder.COORDINATOR;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;

class ImportFuzzTest {
  static Stream<byte[]> scripts() {
    return Edits.scripts(32);
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void aHolderTakesASplitOnlyAsItWasDealt(byte[] edits) throws Exception {
    var run = new ImportRounds(Curve.P256, 2);
    byte[] dealt = run.deal().message();
    byte[] edited = Edits.apply(edits, dealt);

    try {
      run.receive(2, edited).close();
      assertThat(edited).isEqualTo(dealt);
    } catch (PeerFault fault) {
      assertThat(edited).isNotEqualTo(dealt);
      assertThat(fault.culprit()).isEqualTo(COORDINATOR);
    }
  }
}
