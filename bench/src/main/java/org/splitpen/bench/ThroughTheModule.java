package org.splitpen.bench;

import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;
import static org.splitpen.bench.Report.line;
import static org.splitpen.bench.Report.progress;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.peers.PeerView;
import org.splitpen.cli.bench.Callers;
import org.splitpen.cli.bench.Ecdh;
import org.splitpen.cli.bench.Figures;
import org.splitpen.cli.bench.Rig;

/** What {@code splitpen bench} measures, and what takes both servers on this machine. */
record ThroughTheModule(DevPair pair, Targets targets) {
  private static final int CALLERS = 8;
  private static final int SECONDS = 10;

  /** On two busy cores, the compiler needs this long for the servers' code. */
  private static final int WARM_UP_SECONDS = 120;

  private static final Duration IDLE_AFTER = Duration.ofSeconds(15);
  private static final int STARTS = 3;
  private static final int TRIES = 5;
  private static final int FAR_CALLERS = 64;
  private static final int FAR_MILLIS = 20;

  /** In microseconds. */
  private record Turn(double e, double p50, double p99, double servers) {}

  static void report(Targets targets) throws IOException, InterruptedException {
    try (var pair = DevPair.up(Report.BUILD)) {
      var bench = new ThroughTheModule(pair, targets);
      bench.starts();
      try (var coordinator = pair.connect(COORDINATOR);
          var rig = pair.rig(PolicyCost.create(coordinator, "bench"))) {
        bench.signatures(rig);
        bench.byCores(Callers.ofSplitpen(rig));
        bench.newKeys(coordinator);
        bench.farApart(coordinator, Callers.ofSplitpen(rig));
      }
      targets.atMost("the larger server, at its peak", pair.megabytes("VmHWM"), 512, "MB");
    }
  }

  private void starts() throws IOException, InterruptedException {
    progress("starting each server");
    for (PartyRole party : PartyRole.values()) {
      double least = Double.MAX_VALUE;
      for (int i = 0; i < STARTS; i++) {
        pair.dev("stop", party);
        least = Math.min(least, pair.secondsToStart(party));
      }
      targets.atMost("the %s is ready".formatted(party), least, 3, "s");
      // It warms up meanwhile, which the other's start must not pay for.
      Thread.sleep(IDLE_AFTER);
    }
    targets.atMost("the larger server, idle", pair.megabytes("VmRSS"), 250, "MB");
  }

  private void signatures(Rig rig) throws IOException {
    var callers = Callers.ofSplitpen(rig);
    progress("warming the servers");
    callers.run(CALLERS, WARM_UP_SECONDS);
    Figures figures = Figures.measure(rig, CALLERS, SECONDS, Report::progress);
    line("%n%s", figures.describe());
    turns(callers, figures.eMicros());
    var nginx = Objects.requireNonNull(figures.handshakesPerSecond(), "nginx is not installed");
    double share = 100 * nginx.splitpen() / nginx.keyFile();
    targets.atLeast("nginx, full handshakes, of the rate with a key file", share, 40, "%");
    var process = figures.processMillis();
    double added = process.splitpen() - process.keyFile();
    targets.atMost("one openssl dgst process, more than with a key file", added, 30, "ms");
  }

  /** The best of each, and of E: whatever else the machine does can only add time. */
  private void turns(Callers callers, double earlierE) throws IOException {
    var turns = new ArrayList<Turn>();
    line(
        "| E, us | one caller: p50, us | p99, us | %d callers, a second | servers, us each |",
        CALLERS);
    line("|------:|--------------------:|--------:|--------------------:|-----------------:|");
    for (int i = 0; i < TRIES; i++) {
      Callers.Run alone = callers.run(1, SECONDS / 2);
      Duration spent = pair.processorTime();
      Callers.Run run = callers.run(CALLERS, SECONDS / 2);
      double each = pair.processorTime().minus(spent).toNanos() / 1e3 / run.signatures();
      var turn = new Turn(Ecdh.micros(1), alone.p50Micros(), alone.p99Micros(), each);
      line(
          "| %5.1f | %19.0f | %7.0f | %19.0f | %16.0f |",
          turn.e, turn.p50, turn.p99, run.perSecond(), each);
      turns.add(turn);
    }
    double e = Math.min(earlierE, least(turns, Turn::e));
    targets.atMost("C_Sign, one caller, p50", least(turns, Turn::p50) / e, 30, "E");
    targets.atMost("C_Sign, one caller, p99", least(turns, Turn::p99) / e, 150, "E");
    targets.atMost(
        "8 callers: both servers' processor time for a signature",
        least(turns, Turn::servers) / e,
        45,
        "E");
  }

  private static double least(List<Turn> turns, ToDoubleFunction<Turn> figure) {
    return turns.stream().mapToDouble(figure).min().orElseThrow();
  }

  /** The callers stay free to use every core. */
  private void byCores(Callers callers) throws IOException {
    line("%n| cores for both servers | %d callers, a second |", CALLERS);
    line("|-----------------------:|--------------------:|");
    int all = Runtime.getRuntime().availableProcessors();
    for (int doubled = 1; doubled < 2 * all; doubled *= 2) {
      int cores = Math.min(doubled, all);
      pair.confineTo(cores);
      line("| %22d | %19.0f |", cores, callers.run(CALLERS, SECONDS).perSecond());
    }
  }

  /** The command, and then a signature by OpenSSL. */
  private void newKeys(PartyClient coordinator) throws IOException {
    progress("new keys");
    double[] seconds = new double[TRIES];
    for (int i = 0; i < TRIES; i++) {
      String name = "new-" + i;
      long began = System.nanoTime();
      pair.run(COORDINATOR, "key", "create", name);
      seconds[i] = (System.nanoTime() - began) / 1e9;
      KeyView key = coordinator.keyNamed(name).orElseThrow();
      try (var rig = pair.rig(key)) {
        seconds[i] += rig.millisToSign() / 1e3;
      }
    }
    Arrays.sort(seconds);
    targets.atMost("key create to its first signature", seconds[TRIES / 2], 0.5, "s");
  }

  private void farApart(PartyClient coordinator, Callers callers) throws IOException {
    PeerView cosigner = coordinator.peers().getFirst();
    int port = URI.create(Objects.requireNonNull(cosigner.url())).getPort();
    line("%n| round trip, ms | one caller, p50, ms | %d callers, a second |", FAR_CALLERS);
    line("|---------------:|--------------------:|---------------------:|");
    for (int millis : List.of(2, FAR_MILLIS, 100)) {
      progress("a round trip of %d ms to the %s".formatted(millis, COSIGNER));
      try (var network = new SlowNetwork(port, Duration.ofMillis(millis))) {
        coordinator.setPeerUrls(cosigner.fingerprint(), List.of(network.url()));
        callers.run(FAR_CALLERS, SECONDS / 2);
        double rate = callers.run(FAR_CALLERS, SECONDS).perSecond();
        double alone = callers.run(1, SECONDS / 2).p50Micros() / 1e3;
        line("| %14d | %19.1f | %20.0f |", millis, alone, rate);
        if (millis == FAR_MILLIS) {
          targets.atMost(
              "20 ms apart: whole round trips in a signature", (int) (alone / millis), 1, "");
          targets.atLeast("20 ms apart: 64 callers", rate, 500, "a second");
        }
      }
    }
  }
}
