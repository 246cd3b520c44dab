package org.splitpen.protocol.rounds;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.secret.Wipeable;

/**
 * A link's lock, and the owner of every secret that waits in the link (section 3.3).
 *
 * <p>Steps run outside the lock, so the link may close, and its seeds be wiped, under a running
 * step. That is safe because a step that reads them must {@link #hold} its next state before its
 * message can leave, which a closed link refuses.
 */
public final class Lifetime implements Wipeable {
  private final ArrayDeque<Wipeable> permanent = new ArrayDeque<>();
  private final Set<Held<?>> waiting = new HashSet<>();
  private boolean open = true;

  /** Keeps a secret for as long as the link lives. The last one kept is wiped first of all. */
  public synchronized <T extends Wipeable> T keep(T secret) throws OutOfStep {
    refuseIfClosed(secret);
    permanent.push(secret);
    return secret;
  }

  /** Keeps a secret until it is taken or dropped, or the link closes. */
  synchronized <T extends Wipeable> Held<T> hold(T secret) throws OutOfStep {
    refuseIfClosed(secret);
    var held = new Held<>(secret);
    waiting.add(held);
    return held;
  }

  /** Runs a step. If it finds a fault, the link is destroyed before anyone can hear of it. */
  public <T> T run(Step<T> step) throws ProtocolFailure {
    requireOpen();
    try {
      return step.run();
    } catch (PeerFault fault) {
      close();
      throw fault;
    }
  }

  /** As {@link #run}, under the lock: once one such step has failed, no other gives a verdict. */
  public synchronized <T> T runAlone(Step<T> step) throws ProtocolFailure {
    return run(step);
  }

  synchronized boolean isOpen() {
    return open;
  }

  synchronized void requireOpen() throws OutOfStep {
    if (!open) {
      throw new OutOfStep(OutOfStep.Reason.CLOSED);
    }
  }

  private void refuseIfClosed(Wipeable secret) throws OutOfStep {
    if (!open) {
      secret.close();
    }
    requireOpen();
  }

  @Override
  public synchronized void close() {
    open = false;
    permanent.forEach(Wipeable::close);
    permanent.clear();
    List.copyOf(waiting).forEach(Held::close);
  }

  /** A secret that at most one caller will ever get. */
  final class Held<T extends Wipeable> implements Wipeable {
    private final T secret;

    private Held(T secret) {
      this.secret = secret;
    }

    int measure(ToIntFunction<T> measure) {
      return measure.applyAsInt(secret);
    }

    /** Hands the secret over, for the caller to close. */
    T take(OutOfStep.Reason ifGone) throws OutOfStep {
      synchronized (Lifetime.this) {
        requireOpen();
        if (!waiting.remove(this)) {
          throw new OutOfStep(ifGone);
        }
        return secret;
      }
    }

    @Override
    public void close() {
      synchronized (Lifetime.this) {
        if (waiting.remove(this)) {
          secret.close();
        }
      }
    }
  }
}
