package org.splitpen.bench;

import static org.splitpen.api.PartyRole.COORDINATOR;
import static org.splitpen.api.PartyRole.COSIGNER;
import static org.splitpen.bench.Report.line;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.auditfiles.Verdict;

/** The audit commands, with a million signatures in each party's log. */
final class LongLog {
  private static final int KEYS = 10;
  private static final int TARGET_SECONDS = 30;
  private static final int TARGET_MEGABYTES = 512;

  private record Cost(double seconds, double megabytes) {}

  private LongLog() {}

  static String keyName(int number) {
    return "key-" + number;
  }

  static void report(Targets targets) throws Exception {
    try (var pair = DevPair.up(Report.BUILD)) {
      fill(pair);
      ConsolePages.report(pair, targets);
      commands(pair, targets);
    }
  }

  private static void fill(DevPair pair) throws IOException {
    System.err.printf("bench: writing %d records at each party%n", LogFiller.RECORDS);
    List<String> keys;
    try (var coordinator = pair.connect(COORDINATOR)) {
      keys =
          IntStream.range(0, KEYS)
              .mapToObj(i -> PolicyCost.create(coordinator, keyName(i)).id())
              .toList();
    }
    pair.dev("down");
    var fillers = new ArrayList<Process>();
    for (PartyRole party : PartyRole.values()) {
      var words = new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
      words.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC", "-Xmx512m"));
      words.addAll(
          List.of("-cp", System.getProperty("java.class.path"), LogFiller.class.getName()));
      words.add(pair.folderOf(party).toString());
      words.addAll(keys);
      fillers.add(pair.command(party).command(words).start());
    }
    for (Process filler : fillers) {
      pair.await(filler);
    }
    pair.dev("up");
  }

  private static void commands(DevPair pair, Targets targets)
      throws IOException, InterruptedException {
    Path one = pair.file("coordinator.jsonl");
    Path two = pair.file("cosigner.jsonl");
    Path signed = Files.writeString(pair.file("signed"), LogFiller.message(7));
    line("%n%d signatures in each party's log. Memory is the command's peak.%n", LogFiller.RECORDS);
    line("| command                          | seconds | resident, MB |");
    line("|----------------------------------|--------:|-------------:|");
    measure(pair, "audit find", COSIGNER, "audit", "find", signed);
    measure(pair, "audit export, coordinator", COORDINATOR, "audit", "export", "--out", one);
    measure(pair, "audit export, cosigner", COSIGNER, "audit", "export", "--out", two);
    pair.dev("down");
    Cost verify =
        measure(pair, "audit verify, both", COSIGNER, "audit", "verify", "--json", one, two);
    long matched = Json.MAPPER.readValue(pair.file("stdout"), Verdict.class).matched();
    if (matched != LogFiller.RECORDS) {
      throw new IllegalStateException("audit verify matched only %d signatures".formatted(matched));
    }
    line(
        "%nThe exports have %d and %d MB.",
        Files.size(one) / 1_000_000, Files.size(two) / 1_000_000);
    targets.atMost("audit verify of a million signatures", verify.seconds, TARGET_SECONDS, "s");
    targets.atMost("its peak", verify.megabytes, TARGET_MEGABYTES, "MB");
  }

  private static Cost measure(DevPair pair, String title, PartyRole party, Object... arguments)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        pair.command(party, arguments).redirectOutput(pair.file("stdout").toFile()).start();
    long peak = 0;
    while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, DevPair.peakBytes(process.pid()));
    }
    var cost = new Cost((System.nanoTime() - start) / 1e9, peak / 1e6);
    pair.await(process);
    line("| %-32s | %7.1f | %12.0f |", title, cost.seconds, cost.megabytes);
    return cost;
  }
}
