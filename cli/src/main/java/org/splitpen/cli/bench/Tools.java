package org.splitpen.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Runs other programs, and turns their failures into problems. */
final class Tools {
  private Tools() {}

  static Process start(ProcessBuilder tool) {
    try {
      return tool.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new Problem(
          ProblemType.BAD_SETUP, tool.command().getFirst() + " does not run", "install it");
    }
  }

  /** Returns what it printed. */
  static String finish(Process process) {
    String printed = printedBy(process);
    if (process.onExit().join().exitValue() != 0) {
      throw failed(printed);
    }
    return printed;
  }

  static String printedBy(Process process) {
    try {
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw failed(String.valueOf(e.getMessage()));
    }
  }

  static Problem failed(String printed) {
    return new Problem(
        ProblemType.BAD_SETUP,
        "a tool failed: " + printed.lines().findFirst().orElse("it gave no reason"),
        "run splitpen doctor");
  }
}
