package org.splitpen.cli.shell;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Loopback ports for servers that may be stopped and started again. */
public final class FreePorts {
  // Below the range that Linux gives to outgoing connections, or one of those could take the
  // port while its server is down.
  private static final int FIRST = 10_000;
  private static final int END = 32_768;
  private static final int TRIES = 1000;

  private FreePorts() {}

  public static int pick(IntPredicate allowed) {
    return ThreadLocalRandom.current()
        .ints(TRIES, FIRST, END)
        .filter(allowed.and(FreePorts::isFree))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.PORT_TAKEN,
                "no port of 127.0.0.1 can be listened on",
                "check that the loopback interface is up"));
  }

  private static boolean isFree(int port) {
    try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
