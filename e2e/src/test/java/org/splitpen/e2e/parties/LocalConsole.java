package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.splitpen.cli.Main;
import org.splitpen.cli.shell.Host;

/** {@code splitpen console}, on a thread of the tests' own process. */
final class LocalConsole implements AutoCloseable {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Thread thread;

  LocalConsole(Path profile) {
    var host =
        new Host(
            Map.of("SPLITPEN_PROFILE", profile.toString()),
            InputStream.nullInputStream(),
            out,
            new PrintStream(err, true, UTF_8),
            null,
            false,
            profile.resolveSibling("etc"));
    thread = Thread.ofPlatform().daemon().start(() -> Main.run(host, "console"));
    await().pollInterval(Duration.ofMillis(10)).until(() -> out.size() > 0 || !thread.isAlive());
    assertThat(address()).as(said()).startsWith("http://127.0.0.1:");
  }

  /** As it was printed, with its token. */
  String address() {
    return out.toString(UTF_8).strip();
  }

  String origin() {
    return address().substring(0, address().indexOf("/?"));
  }

  String said() {
    return err.toString(UTF_8);
  }

  @Override
  public void close() {
    thread.interrupt();
    await().pollInterval(Duration.ofMillis(10)).until(() -> !thread.isAlive());
  }
}
