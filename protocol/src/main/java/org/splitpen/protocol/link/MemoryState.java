package org.splitpen.protocol.link;

import java.util.function.Function;
import org.splitpen.protocol.ProtocolFailure;

/** A key's state in this process alone, for a throwaway key. */
public final class MemoryState implements KeyState {
  private final Object turn = new Object();
  private byte[] state;

  public MemoryState(byte[] state) {
    this.state = state.clone();
  }

  @Override
  public synchronized byte[] read() {
    return state.clone();
  }

  @Override
  public synchronized byte[] change(Function<byte[], Change> change) {
    state = change.apply(read()).state();
    return read();
  }

  @Override
  public <T> T alone(Step<T> step) throws ProtocolFailure {
    synchronized (turn) {
      return step.run();
    }
  }
}
