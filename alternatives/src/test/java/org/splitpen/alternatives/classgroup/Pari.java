package org.splitpen.alternatives.classgroup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;

/** PARI/GP: class-group arithmetic that we did not write. */
final class Pari {
  private Pari() {}

  /** What the script prints, a line each. {@code F(a, b)} is a form of discriminant D. */
  static List<String> run(String script) throws IOException {
    Process gp = new ProcessBuilder("gp", "-q", "-f").redirectErrorStream(true).start();
    var writer =
        Thread.ofPlatform()
            .start(() -> {
              try (var in = gp.outputWriter(UTF_8)) {
                in.write(
                    "F(a, b) = Qfb(a, b, (b^2 - D)/(4*a));\nshow(f) = my(v = Vec(qfbred(f))); print(v[1], \" \", v[2]);\n"
                        + script);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    try (var out = gp.inputReader(UTF_8)) {
      return out.lines().toList();
    } finally {
      writer.interrupt();
    }
  }

  static String literal(Form form) {
    return "F(%s, %s)".formatted(form.a(), form.b());
  }

  static Form form(String line) {
    String[] words = line.split(" ", -1);
    return new Form(new BigInteger(words[0]), new BigInteger(words[1]));
  }
}
