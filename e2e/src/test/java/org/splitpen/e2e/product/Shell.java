package org.splitpen.e2e.product;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import tools.jackson.databind.JsonNode;

/** Bash in a folder of its own, with build/dist on its path and nothing of the user's setup. */
public record Shell(Path folder, Map<String, String> environment) {
  public static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  private static final Duration LIMIT = Duration.ofMinutes(3);

  static Shell in(Path folder) {
    String path = PROJECT.resolve("build/dist/bin") + ":/usr/local/bin:/usr/bin:/bin:/usr/sbin";
    return new Shell(folder, Map.of("PATH", path, "HOME", folder.toString(), "LC_ALL", "C.UTF-8"));
  }

  public Shell with(String name, Object value) {
    return with(Map.of(name, value.toString()));
  }

  public Shell with(Map<String, String> variables) {
    var merged = new HashMap<>(environment);
    merged.putAll(variables);
    return new Shell(folder, merged);
  }

  /** Runs a script that stops at its first failure. The arguments are its $1, $2 and so on. */
  public Result run(String script, Object... arguments) {
    try {
      // Files, since a server that the script leaves running would hold a pipe open.
      Path out = Files.createTempFile("splitpen", ".out");
      Path err = Files.createTempFile("splitpen", ".err");
      try {
        Process process =
            prepare(script, arguments)
                .redirectInput(new File("/dev/null"))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        if (!process.waitFor(LIMIT)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
        }
        return new Result(script, process.waitFor(), text(out), text(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(script, e);
    }
  }

  /** Starts a script that runs on, with pipes unless it redirects them. */
  public Process start(String script, Object... arguments) {
    try {
      return prepare(script, arguments).start();
    } catch (IOException e) {
      throw new AssertionError(script, e);
    }
  }

  private ProcessBuilder prepare(String script, Object... arguments) {
    // Without start-up files, which Bash reads if it takes its input for a remote login.
    var command =
        new ArrayList<>(List.of("bash", "--norc", "-euo", "pipefail", "-c", script, "bash"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  /** The stdout of a script that must succeed. */
  public String ok(String script, Object... arguments) {
    return run(script, arguments).succeeds();
  }

  public JsonNode json(String script, Object... arguments) {
    return Json.MAPPER.readTree(ok(script + " --json", arguments));
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
