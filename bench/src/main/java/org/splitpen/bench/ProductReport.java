package org.splitpen.bench;

import java.nio.file.Path;
import java.util.List;

/** Runs the benchmarks of the built product, and prints their tables. */
public final class ProductReport {
  private static final List<String> ALL = List.of("policy", "log", "keys");

  private ProductReport() {}

  public static void main(String[] names) throws Exception {
    List<String> chosen = names.length == 0 ? ALL : List.of(names);
    if (!ALL.containsAll(chosen)) {
      System.err.println("bench: unknown benchmark; choose policy, log or keys");
      System.exit(2);
    }
    if (chosen.contains("policy")) {
      try (var pair = DevPair.up(Path.of("build"))) {
        PolicyCost.report(pair);
      }
    }
    if (chosen.contains("keys")) {
      ManyKeys.report(Path.of("build"));
    }
    if (chosen.contains("log")) {
      try (var pair = DevPair.up(Path.of("build"))) {
        LongLog.fill(pair);
        ConsolePages.report(pair);
        LongLog.report(pair);
      }
    }
  }

  static String verdict(boolean met) {
    return met ? "met" : "MISSED";
  }
}
