package org.splitpen.e2e.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.splitpen.api.client.Call;
import org.splitpen.e2e.product.Scratch;

/** The network in front of one port on loopback. */
final class Relay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** How long one end of a silent connection takes to learn that the other has gone. */
  private static final long LINGER_MILLIS = 30_000;

  private enum State {
    OPEN,
    CUT,
    SILENT,
    ANSWERS_LOST
  }

  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicLong hindered = new AtomicLong();
  private final ServerSocket listener;
  private final int target;
  private volatile State state = State.OPEN;
  private volatile boolean forGood;
  private volatile int delayMillis;

  Relay(int target) {
    this.target = target;
    try {
      listener = new ServerSocket(Scratch.freePort(), 256, LOOPBACK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofPlatform().daemon().start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** How many connections it has reset, and reads it has held up or dropped. */
  long hindered() {
    return hindered.get();
  }

  /** Resets every connection, and each new one. */
  void cut() {
    state = State.CUT;
    hindered.addAndGet(sockets.size());
    sockets.forEach(this::reset);
  }

  void delay(int millis) {
    delayMillis = millis;
  }

  /**
   * Holds bytes back until {@link #mend}; or {@code forGood}, and those connections stay silent.
   */
  void silence(boolean forGood) {
    this.forGood = forGood;
    state = State.SILENT;
  }

  /** As {@link #silence}, but requests still arrive. */
  void loseAnswers(boolean forGood) {
    this.forGood = forGood;
    state = State.ANSWERS_LOST;
  }

  void mend() {
    state = State.OPEN;
    delayMillis = 0;
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket near = listener.accept();
        Thread.ofPlatform().daemon().start(() -> connect(near));
      } catch (IOException _) {
        // Closed.
      }
    }
  }

  private void connect(Socket near) {
    var far = new Socket();
    sockets.add(near);
    sockets.add(far);
    try {
      if (state == State.CUT) {
        hindered.incrementAndGet();
        throw new IOException("cut");
      }
      far.connect(new InetSocketAddress(LOOPBACK, target));
      near.setTcpNoDelay(true);
      far.setTcpNoDelay(true);
    } catch (IOException _) {
      reset(near);
      reset(far);
      return;
    }
    Thread.ofPlatform().daemon().start(() -> carry(far, near, true));
    carry(near, far, false);
  }

  private void carry(Socket from, Socket to, boolean answers) {
    byte[] bytes = new byte[1 << 16];
    boolean silent = false;
    try {
      for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
        if (delayMillis > 0 || stops(answers)) {
          hindered.incrementAndGet();
        }
        Call delay = Call.within(Duration.ofMillis(delayMillis));
        while ((delayMillis > 0 && !delay.isOver()) || (stops(answers) && !forGood)) {
          Waiting.sleep(5);
        }
        silent = silent || (stops(answers) && forGood);
        if (!silent) {
          to.getOutputStream().write(bytes, 0, count);
        }
      }
    } catch (IOException _) {
      // One end has gone, and the other learns of it below.
    }
    if (silent || (stops(answers) && forGood)) {
      Waiting.sleep(LINGER_MILLIS);
    }
    end(from);
    end(to);
  }

  private boolean stops(boolean answers) {
    return state == State.SILENT || (answers && state == State.ANSWERS_LOST);
  }

  private void reset(Socket socket) {
    try {
      socket.setSoLinger(true, 0);
    } catch (IOException _) {
      // It has ended already.
    }
    end(socket);
  }

  private void end(Socket socket) {
    try (socket) {
      sockets.remove(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (listener) {
      cut();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
