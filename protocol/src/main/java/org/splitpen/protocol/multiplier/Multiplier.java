package org.splitpen.protocol.multiplier;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One link's way to multiply: M1 to M3 of a batch, and the rounds of opening that they need. */
public interface Multiplier {
  /** What both holders know of their material. Two that differ on it open no link. */
  default byte[] material() {
    return new byte[0];
  }

  <T> Turn<T> open(CoordinatorEnd end, Secrets kept, Function<Coordinator, T> ready)
      throws OutOfStep;

  void accept(CosignerEnd end, byte[] sid, Consumer<Cosigner> ready) throws OutOfStep;

  /** The side that gets each (x1', tA). */
  interface Coordinator {
    /** The length of its part of M1. */
    int firstBytes(int count);

    /** Reads M1, and goes on to M3. */
    <T> Turn<T> multiply(byte[] bid, int count, Reader m1, Secrets kept, Multiplied<T> then)
        throws ProtocolFailure;
  }

  /** The side that gets each (k2, tB). */
  interface Cosigner {
    /** The length of its part of M1. */
    int firstBytes(int count);

    /** Writes M1, and awaits M2. */
    void begin(byte[] bid, int count, Writer m1, Secrets kept, Finished then) throws OutOfStep;
  }

  /** What follows M3. It gets each r1 beside the products, which are wiped when it returns. */
  @FunctionalInterface
  interface Multiplied<T> {
    Turn<T> with(List<Product> products, IntFunction<SecretScalar> offsets, Secrets kept)
        throws ProtocolFailure;
  }

  /** What follows M2. {@code kept} owns the products. */
  @FunctionalInterface
  interface Finished {
    void with(List<Product> products, Secrets kept) throws OutOfStep;
  }
}
