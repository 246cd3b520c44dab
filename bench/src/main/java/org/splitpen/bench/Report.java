package org.splitpen.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.splitpen.protocol.curve.Curve;

/** Runs the benchmarks that are named, on the curves that are named, or else all. */
public final class Report {
  static final Path BUILD = Path.of("build");

  private static final List<String> ALL =
      List.of(
          "memory",
          "module",
          "protocols",
          "blind",
          "card",
          "repair",
          "backups",
          "policy",
          "keys",
          "log");

  private Report() {}

  public static void main(String[] words) throws Exception {
    List<Curve> named = Stream.of(words).flatMap(it -> Curve.named(it).stream()).toList();
    List<String> parts = Stream.of(words).filter(ALL::contains).toList();
    if (named.size() + parts.size() < words.length) {
      System.err.println("bench: choose from " + String.join(", ", ALL) + ", and curves");
      System.exit(2);
    }
    List<Curve> curves = named.isEmpty() ? List.of(Curve.values()) : named;
    var targets = new Targets();
    for (String part : parts.isEmpty() ? ALL : parts) {
      switch (part) {
        case "memory" -> InMemory.report(curves, targets);
        case "module" -> ThroughTheModule.report(targets);
        case "protocols" -> OtherProtocols.report(targets);
        case "blind" -> BlindCost.report(targets);
        case "card" -> CardCost.report(targets);
        case "repair" -> Repairs.report(curves, targets);
        case "backups" -> Backups.report(curves);
        case "policy" -> PolicyCost.report(targets);
        case "keys" -> ManyKeys.report(BUILD, targets);
        default -> LongLog.report(targets);
      }
    }
    targets.print();
  }

  static void progress(String what) {
    System.err.println("bench: " + what);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
