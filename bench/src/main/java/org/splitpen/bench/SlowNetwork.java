package org.splitpen.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A port on loopback that leads to another, with a long round trip and no limit on its rate. */
final class SlowNetwork implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 256, LOOPBACK);
  private final long oneWayNanos;
  private final int target;

  SlowNetwork(int target, Duration roundTrip) throws IOException {
    this.target = target;
    this.oneWayNanos = roundTrip.toNanos() / 2;
    Thread.ofPlatform().daemon().start(this::accept);
  }

  String url() {
    return "https://127.0.0.1:" + listener.getLocalPort();
  }

  private void accept() {
    try {
      while (true) {
        Socket near = listener.accept();
        var far = new Socket(LOOPBACK, target);
        Thread.ofPlatform().daemon().start(() -> carry(near, far));
        Thread.ofPlatform().daemon().start(() -> carry(far, near));
      }
    } catch (IOException _) {
      // Closed.
    }
  }

  private void carry(Socket from, Socket to) {
    byte[] buffer = new byte[1 << 16];
    try (to;
        ScheduledExecutorService wire =
            Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory())) {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        byte[] bytes = Arrays.copyOf(buffer, count);
        var _ = wire.schedule(() -> deliver(bytes, to), oneWayNanos, TimeUnit.NANOSECONDS);
      }
    } catch (IOException _) {
      // One end has gone, and the other learns of it as we close.
    }
  }

  private static boolean deliver(byte[] bytes, Socket to) throws IOException {
    to.getOutputStream().write(bytes);
    return true;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
