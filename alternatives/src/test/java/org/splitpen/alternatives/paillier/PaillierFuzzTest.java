package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.splitpen.alternatives.Forgery.CONTEXT;
import static org.splitpen.alternatives.Forgery.secret;
import static org.splitpen.alternatives.paillier.Prover.SETTING;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.alternatives.Codec;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.protocol.Edits;

class PaillierFuzzTest {
  private static final Ring RING = Prover.RING.ring;
  private static final List<BigInteger> UNITS = Collections.nCopies(ModProof.ROUNDS, TWO);
  private static final ProvenEncryption ENC =
      ProvenEncryption.of(CONTEXT, SETTING, secret(TWO), Prover.point(TWO), TestKeys.coins());
  private static final ProvenAffine AFF =
      ProvenAffine.of(CONTEXT, SETTING, ENC.k(), secret(TWO), secret(ONE), TestKeys.coins());
  private static final FacProof FAC =
      FacProof.of(CONTEXT, SETTING, Prover.FACTORS, TestKeys.coins());

  private static final List<Codec> CODECS =
      List.of(
          new Codec(Prover.KEY::write, in -> PaillierKey.read(in, Prover.SIZES)::write),
          new Codec(Prover.RING::write, in -> RingPedersen.read(in, Prover.SIZES)::write),
          Codec.of(
              new PrmProof(UNITS.subList(1, 129), UNITS.subList(1, 129)),
              (it, out) -> it.write(out, RING),
              in -> PrmProof.read(in, RING)),
          Codec.of(
              new ModProof(TWO, UNITS, UNITS, Collections.nCopies(129, 3)),
              (it, out) -> it.write(out, RING),
              in -> ModProof.read(in, RING)),
          Codec.of(FAC, (it, out) -> it.write(out, SETTING), in -> FacProof.read(in, SETTING)),
          Codec.of(
              ENC,
              (it, out) -> it.write(out, SETTING),
              in -> ProvenEncryption.read(in, SETTING, true)),
          Codec.of(AFF, (it, out) -> it.write(out, SETTING), in -> ProvenAffine.read(in, SETTING)));

  static Stream<byte[]> scripts() {
    return Edits.scripts(100);
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void whatDecodesHasOneEncoding(byte[] edits) {
    Edits.choice(edits, CODECS).assertStrict(edits);
  }
}
