package org.splitpen.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a command is given by the process around it.
 *
 * @param terminal absent when nobody is there to answer
 * @param systemFolder where the machine's own default profile is
 */
public record Host(
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    PrintStream err,
    @Nullable Terminal terminal,
    boolean isRoot,
    Path systemFolder) {

  /** Somebody who can be asked. An answer is absent once they have closed the input. */
  public interface Terminal {
    @Nullable String ask(String prompt, boolean secret);
  }

  public static Host ofThisProcess() {
    return new Host(
        System.getenv(),
        System.in,
        // System.out would hide a full disk.
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        terminalOfThisProcess(),
        "root".equals(System.getProperty("user.name")),
        Path.of("/etc/splitpen"));
  }

  /** An environment variable; an empty one counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public Path temporaryFolder() {
    return Path.of(variable("TMPDIR").orElse("/tmp"));
  }

  Host with(String variable, String value) {
    var more = new HashMap<>(environment);
    more.put(variable, value);
    return new Host(more, in, out, err, terminal, isRoot, systemFolder);
  }

  @SuppressWarnings("SystemConsoleNull") // Java 25 has no console without a terminal.
  private static @Nullable Terminal terminalOfThisProcess() {
    var console = System.console();
    if (console == null) {
      return null;
    }
    return (prompt, secret) -> {
      if (!secret) {
        return console.readLine("%s", prompt);
      }
      char[] typed = console.readPassword("%s", prompt);
      return typed == null ? null : new String(typed);
    };
  }

  @Override
  public String toString() {
    return "Host[hidden]";
  }
}
