package org.splitpen.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.profile.Profile;
import org.splitpen.e2e.product.Scratch;
import org.splitpen.e2e.product.Shell;

/** One process of a party, which others reach through its relay. */
final class Replica implements AutoCloseable {
  private static final Pattern REFUSED_START =
      Pattern.compile("(?m)^splitpen: .*(HSM|token|database|PostgreSQL).*\n  next: ");

  final String name;
  final Relay relay;

  private final Shell machine;
  private final PartyRole role;
  private final int port = Scratch.freePort();
  private PartyClient direct;
  private Process process;
  private int earlierLog;

  Replica(Shell machine, PartyRole role, int index) {
    this.machine = machine;
    this.role = role;
    this.name = role + "-" + index;
    this.relay = new Relay(port);
  }

  String url() {
    return "https://127.0.0.1:" + relay.port();
  }

  void init(String options, Object... arguments) {
    machine.ok(
        "splitpen %s init --dir %s --url %s --listen 127.0.0.1:%d --monitor-listen off %s"
            .formatted(role, name, url(), port, options),
        arguments);
  }

  void beReachedAs(Profile administrator) {
    direct = new PartyClient(administrator.at(List.of("https://127.0.0.1:" + port)));
  }

  /** Its administrator, past the relay. */
  PartyClient direct() {
    return direct;
  }

  void start() {
    machine.ok("touch $1.log", name);
    earlierLog = log().length();
    process = machine.start("exec splitpen $1 serve --dir $2 &>> $2.log", role, name);
  }

  /**
   * Fails unless it is ready. A start that was refused, as it is while the HSM or the database is
   * away, is tried again as a service manager would. A process that has served must not end.
   */
  void requireReady() {
    if (!process.isAlive()) {
      String log = log().substring(earlierLog);
      assertThat(REFUSED_START.matcher(log).find() && !log.contains(" is ready at "))
          .withFailMessage("%s ended by itself, with status %d", name, process.exitValue())
          .isTrue();
      start();
    }
    direct.requireReady();
  }

  void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Asks it to drain, and waits until it has. */
  void terminate() {
    process.destroy();
    Waiting.until(
        Waiting.PATIENCE,
        () -> assertThat(process.isAlive()).withFailMessage(name + " outlives SIGTERM").isFalse());
  }

  void signal(String signal) {
    machine.ok("kill -$1 $2", signal, process.pid());
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  String log() {
    try {
      return new String(Files.readAllBytes(machine.file(name + ".log")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    kill();
    relay.close();
    if (direct != null) {
      direct.close();
    }
  }
}
