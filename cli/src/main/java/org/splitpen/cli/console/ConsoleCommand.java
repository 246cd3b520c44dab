package org.splitpen.cli.console;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executors;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code splitpen console}. */
@Command(
    name = "console",
    description = {
      "Show the party in a browser on this machine: keys, requests to approve, committees and the log.",
      "Prints an address that opens once, and serves it until Ctrl-C. The console can do no more than the profile's client."
    },
    footer = "  splitpen console")
public final class ConsoleCommand implements Runnable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int LAST_PORT = 65535;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to listen on, at 127.0.0.1. Default: a free one.")
  int port;

  private final Invocation call;

  public ConsoleCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    if (port < 0 || port > LAST_PORT) {
      throw Problem.badRequest("there is no port " + port, "give one from 1 to 65535, or none");
    }
    Profile profile = call.profiles().read();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor();
        var party = profile.connect()) {
      HttpServer server = listen();
      try {
        var door = new Door(LOOPBACK, server.getAddress().getPort());
        var relay = new Relay(door, party, call::note);
        server.createContext("/", relay);
        server.setExecutor(threads);
        server.start();
        call.note(
            "The console of %s, as %s (%s). This address opens once; Ctrl-C ends the console."
                .formatted(
                    Profile.describe(profile.party().role(), profile.party().name()),
                    profile.client(),
                    profile.role()));
        call.report(Map.of("url", door.address()), door.address() + "\n");
        relay.tryParty();
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      } finally {
        server.stop(0);
      }
    }
  }

  private HttpServer listen() {
    // The JDK's server has no other way to be told these.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "20");
    System.setProperty("jdk.httpserver.maxConnections", "200");
    try {
      return HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), port), 0);
    } catch (IOException e) {
      throw new Problem(
          ProblemType.PORT_TAKEN,
          "cannot listen on %s:%d: %s".formatted(LOOPBACK, port, e.getMessage()),
          "give another --port, or none");
    }
  }
}
