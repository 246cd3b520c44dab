package org.splitpen.protocol.link;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.ProtocolFailure;

/** A protocol's durable state for one key, through all its epochs and across replicas. */
public interface KeyState {
  /** Empty if this party has lost it. */
  byte[] read();

  /** One transaction, durable on return. It gives the new state. */
  byte[] change(Function<byte[], Change> change);

  /** Runs a step while no other process runs one for this key. */
  <T> T alone(Step<T> step) throws ProtocolFailure;

  /** {@code alarm} follows "the key NAME" in a sentence. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Change(byte[] state, @Nullable String alarm) {}
}
