package org.splitpen.bench;

import static org.splitpen.bench.Report.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Each figure of a run beside its target. A miss is printed, and fails nothing. */
final class Targets {
  private final List<String> rows = new ArrayList<>();

  void atMost(String measure, double figure, double target, String unit) {
    add(measure, figure, "at most", target, unit, figure <= target);
  }

  void atLeast(String measure, double figure, double target, String unit) {
    add(measure, figure, "at least", target, unit, figure >= target);
  }

  private void add(
      String measure, double figure, String bound, double target, String unit, boolean met) {
    rows.add(
        "| %-62s | %14s | %-23s | %-6s |"
            .formatted(
                measure,
                show(figure, unit),
                bound + " " + show(target, unit),
                met ? "met" : "MISSED"));
  }

  private static String show(double figure, String unit) {
    String digits = figure >= 100 || figure == Math.rint(figure) ? "0" : figure >= 10 ? "1" : "2";
    return String.format(Locale.ROOT, "%,." + digits + "f %s", figure, unit).strip();
  }

  void print() {
    if (!rows.isEmpty()) {
      line("%n| %-62s | %14s | %-23s | %-6s |", "measure", "figure", "target", "");
      line("|%s|%s:|%s|--------|", "-".repeat(64), "-".repeat(15), "-".repeat(25));
      rows.forEach(System.out::println);
    }
  }
}
