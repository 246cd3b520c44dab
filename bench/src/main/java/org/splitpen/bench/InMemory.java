package org.splitpen.bench;

import static org.splitpen.bench.Report.line;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.splitpen.cli.bench.Ecdh;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.multiplier.NativeKernel;

/** The table of {@link ProtocolBenchmark}. */
final class InMemory {
  private InMemory() {}

  static void report(List<Curve> curves, Targets targets) throws RunnerException, ProtocolFailure {
    double before = Ecdh.micros(3);
    var rows = new ArrayList<Row>();
    for (Curve curve : curves) {
      Report.progress("signing in memory on " + curve.id());
      rows.add(Row.measure(curve));
    }
    double e = Math.min(before, Ecdh.micros(3));
    line(
        "%nE = %.1f us. Both parties in one thread, batches of %d, the %s kernel.%n",
        e, Parties.BATCH, NativeKernel.isUsable() ? "native" : "Java");
    line(
        "| curve     | whole, us |     E |  bytes | online, us |     E | key, ms | link, ms | Java kernel, E |");
    line(
        "|-----------|----------:|------:|-------:|-----------:|------:|--------:|---------:|---------------:|");
    for (Row row : rows) {
      line(
          "| %-9s | %9.0f | %5.1f | %6d | %10.0f | %5.1f | %7.1f | %8.0f | %14.1f |",
          row.curve.id(),
          row.whole,
          row.whole / e,
          row.bytes,
          row.online,
          row.online / e,
          row.key / 1000,
          row.link / 1000,
          row.inJava / e);
      targets.atMost(
          "whole signature in memory, " + row.curve.id(), row.whole / e, target(row.curve), "E");
      if (row.curve == Curve.P256) {
        targets.atMost("its online part", row.online / e, 8, "E");
        targets.atMost("its messages", (double) row.bytes, 45_000, "bytes");
        targets.atMost("key generation in memory, without backups", row.key / 1000, 2, "ms");
      }
    }
  }

  private static int target(Curve curve) {
    return switch (curve) {
      case P256 -> 22;
      case SECP256K1 -> 25;
      case P384 -> 200;
      case P521 -> 120;
    };
  }

  /** One curve's figures. Times are in microseconds. */
  private record Row(
      Curve curve,
      double whole,
      long bytes,
      double online,
      double key,
      double link,
      double inJava) {
    static Row measure(Curve curve) throws RunnerException, ProtocolFailure {
      return new Row(
          curve,
          best("wholeSignature", curve),
          Parties.bytesPerSignature(curve),
          best("onlinePart", curve),
          best("keyGeneration", curve),
          best("newLink", curve),
          best("wholeSignature", curve, "-Dsplitpen.kernel=none"));
    }

    /** The fastest iteration: whatever else the machine does can only add time. */
    private static double best(String benchmark, Curve curve, String... jvmOptions)
        throws RunnerException {
      var options =
          new OptionsBuilder()
              .include(ProtocolBenchmark.class.getName() + "." + benchmark)
              .param("curve", curve.name())
              .jvmArgsAppend(jvmOptions)
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT)
              .build();
      return new Runner(options).runSingle().getPrimaryResult().getStatistics().getMin();
    }
  }
}
