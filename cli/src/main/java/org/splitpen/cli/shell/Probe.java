package org.splitpen.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Runs splitpen-probe, which loads libcrypto and the module so that this process need not. */
public record Probe(Installation installation, Host host, Path profile) {
  private static final String MODULE_LINE = "splitpen: C_";
  private static final int KILLED = 128;
  private static final int SIGALRM = 14;

  /**
   * The probe's answer. A fault is thrown, in the module's own words if it had any.
   *
   * @param next what to do about a fault that the module did not explain
   */
  public JsonNode ask(Path configuration, String input, String next, String... question) {
    var command = Stream.concat(Stream.of(installation.probe().toString()), Stream.of(question));
    try {
      Process process = asTool(configuration, command.toList()).start();
      offer(process, input);
      // The probe ends itself if it hangs.
      var lines = new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
      return answer(process.waitFor(), lines, next);
    } catch (IOException e) {
      throw new Problem(
          ProblemType.BAD_SETUP,
          installation.probe()
              + (Files.exists(installation.probe()) ? " does not run" : " is missing"),
          "install Splitpen again, with make install");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Any program, in the environment that the probe gets. */
  public ProcessBuilder asTool(Path configuration, List<String> command) {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(host.environment());
    builder.environment().remove("SPLITPEN_PIN");
    builder.environment().put("OPENSSL_CONF", configuration.toString());
    builder.environment().put("SPLITPEN_PROFILE", profile.toAbsolutePath().toString());
    return builder;
  }

  public Probe with(String variable, String value) {
    return new Probe(installation, host.with(variable, value), profile);
  }

  public static JsonNode answer(int status, List<String> lines, String next) {
    JsonNode answer =
        lines.stream()
            .map(Probe::parsed)
            .filter(JsonNode::isObject)
            .reduce(MissingNode.getInstance(), (_, later) -> later);
    if (status == 0 && answer.isObject()) {
      return answer;
    }
    String cause = answer.path("fault").asString(ending(status));
    Optional<String> told = lines.stream().filter(it -> it.startsWith(MODULE_LINE)).findFirst();
    throw new Problem(
        ProblemType.BAD_SETUP,
        cause,
        told.map(it -> "the module says: " + it.substring("splitpen: ".length())).orElse(next));
  }

  private static String ending(int status) {
    if (status == KILLED + SIGALRM) {
      return "a program that loads this hangs";
    }
    return status > KILLED
        ? "a program that loads this dies of signal " + (status - KILLED)
        : "a program that loads this ends with status " + status;
  }

  // The libraries may print too.
  private static JsonNode parsed(String line) {
    try {
      return Json.MAPPER.readTree(line);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }

  private static void offer(Process process, String input) {
    try (var in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException _) {
      // It ended without reading, and its answer says why.
    }
  }
}
