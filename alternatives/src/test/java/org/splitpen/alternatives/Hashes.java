package org.splitpen.alternatives;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.alternatives.classgroup.Ciphertext;
import org.splitpen.alternatives.classgroup.Form;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.proof.Transcript;

/** Challenges as docs/other-protocols.md lists their fields, computed apart from the proofs. */
public final class Hashes {
  private Hashes() {}

  public static BigInteger of(String proof, int bits, Object... fields) {
    Transcript transcript = Forgery.CONTEXT.transcript(proof);
    flat(List.of(fields)).forEach(transcript::add);
    return new BigInteger(1, transcript.expand(bits / 8));
  }

  private static Stream<byte[]> flat(Object field) {
    return switch (field) {
      case List<?> list -> list.stream().flatMap(Hashes::flat);
      case Ciphertext it -> flat(List.of(it.c1(), it.c2()));
      case Form it -> flat(List.of(it.a(), it.b()));
      case Point point -> Stream.of(point.encode());
      default -> Stream.of(((BigInteger) field).toByteArray());
    };
  }
}
