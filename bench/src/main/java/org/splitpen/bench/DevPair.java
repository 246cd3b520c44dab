package org.splitpen.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.profile.Profile;

/** Both parties as {@code splitpen dev} runs them. */
final class DevPair implements AutoCloseable {
  private final Path launcher;
  private final Path folder;
  private final boolean kept;
  private final Thread onInterrupt = new Thread(this::end);

  private DevPair(Path build, Path folder, boolean kept) {
    this.launcher = build.resolve("dist/bin/splitpen").toAbsolutePath();
    this.folder = folder.toAbsolutePath();
    this.kept = kept;
  }

  static DevPair up(Path build) throws IOException {
    return new DevPair(build, Files.createTempDirectory(build, "bench"), false).start();
  }

  /** In a folder that stays for the next run. */
  static DevPair kept(Path build, String name) throws IOException {
    return new DevPair(build, Files.createDirectories(build.resolve(name)), true).start();
  }

  private DevPair start() throws IOException {
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    dev("up");
    return this;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  Path folderOf(PartyRole party) {
    return file("dev").resolve(party.toString());
  }

  private Path profileOf(PartyRole party) {
    return folderOf(party).resolve("admin.profile");
  }

  PartyClient connect(PartyRole party) {
    return new PartyClient(Profile.read(profileOf(party)));
  }

  /** A command as that party's administrator. What it says on stderr goes to a file. */
  ProcessBuilder command(PartyRole party, Object... arguments) {
    List<String> words =
        Stream.concat(Stream.of(launcher), Stream.of(arguments)).map(Object::toString).toList();
    var command = new ProcessBuilder(words);
    command.environment().put("SPLITPEN_PROFILE", profileOf(party).toString());
    return command.redirectError(ProcessBuilder.Redirect.appendTo(file("stderr").toFile()));
  }

  void dev(Object... what) throws IOException {
    var words =
        Stream.of(List.of("dev"), List.of(what), List.of("--dir", file("dev")))
            .flatMap(List::stream);
    await(
        command(PartyRole.COORDINATOR, words.toArray())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start());
  }

  long pid(PartyRole party) throws IOException {
    return Long.parseLong(Files.readString(file("dev").resolve(party + ".pid")).strip());
  }

  /** The kernel's own high-water mark. The launcher becomes the JVM, so it has the same id. */
  static long peakBytes(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(it -> it.startsWith("VmHWM:"))
          .mapToLong(it -> 1024 * Long.parseLong(it.replaceAll("\\D", "")))
          .sum();
    } catch (IOException _) {
      // It has just ended.
      return 0;
    }
  }

  /** The PIN of the coordinator's administrator. */
  String pin() throws IOException {
    Process env =
        command(PartyRole.COORDINATOR, "dev", "env", "--json", "--dir", file("dev")).start();
    return Json.MAPPER.readTree(env.getInputStream()).required("SPLITPEN_PIN").asString();
  }

  void await(Process process) throws IOException {
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("a command failed:\n" + Files.readString(file("stderr")));
    }
  }

  private void end() {
    try {
      dev("down");
      if (kept) {
        return;
      }
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    end();
  }
}
