package org.splitpen.cli.bench;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.splitpen.cli.bench.Rig.Signer;
import org.splitpen.cli.shell.Table;
import org.splitpen.store.hsm.SoftHsm;

/**
 * One run's figures, each beside a baseline on the same work. One is absent if its tool is.
 *
 * @param eMicros the unit E on this machine
 */
public record Figures(
    String key,
    String curve,
    double eMicros,
    Calls splitpen,
    @Nullable Calls softhsm,
    @Nullable Compared handshakesPerSecond,
    Compared processMillis) {
  private static final int PROCESSES = 15;

  /** C_Sign by one caller, and by several at once. */
  public record Calls(Callers.Run alone, Callers.Run together) {}

  public record Compared(double splitpen, double keyFile) {}

  /** {@code seconds} is for each figure, and {@code progress} hears of each as it begins. */
  public static Figures measure(Rig rig, int callers, int seconds, Consumer<String> progress) {
    progress.accept("1 of 6: warming the pool");
    var ours = Callers.ofSplitpen(rig);
    ours.run(callers, seconds);
    progress.accept("2 of 6: C_Sign");
    var splitpen = new Calls(ours.run(1, seconds), ours.run(callers, seconds));

    progress.accept("3 of 6: the same calls on SoftHSM");
    Calls softhsm = null;
    if (SoftHsm.isInstalled()) {
      var theirs = Callers.ofSoftHsm(rig);
      // It signs so much in a second that verifying is the longer part.
      softhsm = new Calls(theirs.run(1, 1), theirs.run(callers, 1));
    } else {
      progress.accept("  left out, since SoftHSM is not installed");
    }

    progress.accept("4 of 6: nginx, with this key and with a key file");
    // TLS 1.3 has no secp256k1.
    var nginx = Handshakes.ifInstalled(rig).filter(_ -> !rig.key.curve().equals("secp256k1"));
    if (nginx.isEmpty()) {
      progress.accept("  left out, since it needs nginx and a key on a NIST curve");
    }
    var handshakes = nginx.map(it -> compare(signer -> it.perSecond(signer, callers, seconds)));

    progress.accept("5 of 6: openssl dgst, with this key and with a key file");
    Compared process = compare(signer -> processMillis(rig, signer));
    progress.accept("6 of 6: the unit E");
    double e = Ecdh.micros(Math.min(seconds, 3));
    return new Figures(
        rig.key.name(), rig.key.curve(), e, splitpen, softhsm, handshakes.orElse(null), process);
  }

  private static Compared compare(Function<Signer, Double> figure) {
    return new Compared(figure.apply(Signer.SPLITPEN), figure.apply(Signer.FILE));
  }

  private static double processMillis(Rig rig, Signer signer) {
    return DoubleStream.generate(() -> rig.millisToSign(signer))
        .limit(PROCESSES)
        .sorted()
        .toArray()[PROCESSES / 2];
  }

  public String describe() {
    var table = new Table().row("MEASURE", "SPLITPEN", "BASELINE", "BY");
    int callers = splitpen.together.callers();
    addCalls(table, "C_Sign, one caller, p50", it -> time(it.alone.p50Micros()));
    addCalls(table, "C_Sign, one caller, p99", it -> time(it.alone.p99Micros()));
    addCalls(table, "C_Sign, %d at once".formatted(callers), it -> rate(it.together.perSecond()));
    if (handshakesPerSecond != null) {
      table.row(
          "nginx, full handshakes",
          rate(handshakesPerSecond.splitpen),
          rate(handshakesPerSecond.keyFile),
          "a key file");
    }
    table.row(
        "one openssl dgst process",
        millis(processMillis.splitpen),
        millis(processMillis.keyFile),
        "a key file");
    return table.drain()
        + String.format(Locale.ROOT, "%nE, one P-256 ECDH in OpenSSL, is %.1f us here.%n", eMicros);
  }

  private void addCalls(Table table, String measure, Function<Calls, String> cell) {
    String baseline = softhsm == null ? null : cell.apply(softhsm);
    table.row(measure, cell.apply(splitpen), baseline, "SoftHSM, P-256");
  }

  private String time(double micros) {
    return String.format(Locale.ROOT, "%.0f us, %.1f E", micros, micros / eMicros);
  }

  private static String rate(double perSecond) {
    return Math.round(perSecond) + " a second";
  }

  private static String millis(double millis) {
    return String.format(Locale.ROOT, "%.1f ms", millis);
  }
}
