package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A valid message, and a decoder that gives back how to write what it has read. */
public record Codec(Consumer<Writer> valid, KeptMaterial.Decoder<Consumer<Writer>> decoder) {
  public static <T> Codec of(T valid, BiConsumer<T, Writer> write, KeptMaterial.Decoder<T> read) {
    return new Codec(
        out -> write.accept(valid, out),
        in -> {
          T value = read.read(in);
          return out -> write.accept(value, out);
        });
  }

  /** The edited message is its sender's fault, or the one encoding of what it decodes to. */
  public void assertStrict(byte[] edits) {
    byte[] message = Edits.apply(edits, written(valid));
    try {
      var in = new Reader(message, Forgery.PROVER);
      Consumer<Writer> decoded = decoder.read(in);
      in.end();
      assertThat(written(decoded)).isEqualTo(message);
    } catch (PeerFault fault) {
      assertThat(message).isNotEqualTo(written(valid));
    }
  }

  private static byte[] written(Consumer<Writer> writing) {
    var out = new Writer();
    writing.accept(out);
    return out.finish();
  }
}
