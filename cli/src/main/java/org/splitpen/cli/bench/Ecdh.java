package org.splitpen.cli.bench;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The unit E: one P-256 ECDH in OpenSSL. Figures in E carry over between machines. */
public final class Ecdh {
  /** The machine-readable result: an index, the bits, operations a second, and its reciprocal. */
  private static final Pattern RESULT = Pattern.compile("(?m)^\\+F5:\\d+:256:([\\d.]+):");

  private Ecdh() {}

  /** The best of some runs, in microseconds. A shorter E makes our figures look worse. */
  public static double micros(int runs) {
    return DoubleStream.generate(Ecdh::once).limit(runs).min().orElseThrow();
  }

  private static double once() {
    String printed =
        Tools.finish(
            Tools.start(
                new ProcessBuilder("openssl", "speed", "-mr", "-seconds", "1", "ecdhp256")));
    Matcher result = RESULT.matcher(printed);
    if (!result.find()) {
      throw Tools.failed(printed);
    }
    return 1e6 / Double.parseDouble(result.group(1));
  }
}
