package org.splitpen.alternatives.paillier;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.link.MaterialSource;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * A holder's material as it is sealed: a version, what both holders know, and this holder's
 * Paillier primes if it has any. The factors of an Nh are never kept.
 */
public final class KeptMaterial {
  private static final int VERSION = 1;
  private static final int HEAD_BYTES = 3;

  private KeptMaterial() {}

  /** The caller wipes the result. */
  public static byte[] pack(byte[] shared, @Nullable Factors own) {
    List<byte[]> primes = own == null ? List.of() : own.primes();
    // Of the exact length, since a writer that grows leaves copies.
    var out =
        new Writer(HEAD_BYTES + shared.length + primes.stream().mapToInt(it -> it.length).sum());
    out.u8(VERSION).sized(shared);
    primes.forEach(out::bytes);
    return out.finish();
  }

  public static byte[] shared(MaterialSource source) {
    return source.open(kept -> Arrays.copyOfRange(kept, HEAD_BYTES, endOfShared(kept)));
  }

  /** Decodes what {@link #shared} gave. We sealed it ourselves, so no peer is to blame. */
  public static <T> T decode(byte[] shared, Decoder<T> decoder) {
    try {
      var in = new Reader(shared, COORDINATOR);
      T value = decoder.read(in);
      in.end();
      return value;
    } catch (PeerFault e) {
      throw new IllegalStateException("a key's material is damaged", e);
    }
  }

  public static Factors factors(MaterialSource source) {
    return source.open(kept -> {
      int start = endOfShared(kept);
      int middle = (start + kept.length) / 2;
      try (var secrets = new Secrets()) {
        return new Factors(
            secrets.own(Arrays.copyOfRange(kept, start, middle)),
            secrets.own(Arrays.copyOfRange(kept, middle, kept.length)));
      }
    });
  }

  private static int endOfShared(byte[] kept) {
    if (kept[0] != VERSION) {
      throw new IllegalStateException("a key's material is from a later version of Splitpen");
    }
    return HEAD_BYTES + ByteBuffer.wrap(kept).getChar(1);
  }

  /** Reads the shared part. */
  @FunctionalInterface
  public interface Decoder<T> {
    T read(Reader in) throws PeerFault;
  }
}
