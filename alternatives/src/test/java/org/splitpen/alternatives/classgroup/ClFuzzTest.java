package org.splitpen.alternatives.classgroup;

import static org.splitpen.alternatives.classgroup.Groups.GROUP;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.alternatives.Codec;
import org.splitpen.protocol.Edits;

class ClFuzzTest {
  private static final List<Codec> CODECS =
      List.of(
          new Codec(Groups.PROVEN::write, in -> ProvenClKey.read(in, GROUP)::write),
          new Codec(Groups.ENC::write, in -> ProvenClEncryption.read(in, GROUP)::write),
          new Codec(Groups.AFF::write, in -> ProvenClAffine.read(in, GROUP)::write));

  static Stream<byte[]> scripts() {
    return Edits.scripts(100);
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void whatDecodesHasOneEncoding(byte[] edits) {
    Edits.choice(edits, CODECS).assertStrict(edits);
  }
}
