package org.splitpen.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.bench.AtTheEnd;
import org.splitpen.cli.bench.Rig;
import org.splitpen.cli.shell.Host;
import org.splitpen.cli.shell.Installation;
import org.splitpen.cli.shell.Probe;

/** Both parties as {@code splitpen dev} runs them. */
final class DevPair implements AutoCloseable {
  private final Path launcher;
  private final Path folder;
  private final boolean kept;
  private final AtTheEnd tidying;

  private DevPair(Path build, Path folder, boolean kept) {
    this.launcher = build.resolve("dist/bin/splitpen").toAbsolutePath();
    this.folder = folder.toAbsolutePath();
    this.kept = kept;
    this.tidying = new AtTheEnd(this::end);
  }

  static DevPair up(Path build) throws IOException {
    return new DevPair(build, Files.createTempDirectory(build, "bench"), false).start();
  }

  /** In a folder that stays for the next run. */
  static DevPair kept(Path build, String name) throws IOException {
    return new DevPair(build, Files.createDirectories(build.resolve(name)), true).start();
  }

  private DevPair start() throws IOException {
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

  void run(PartyRole party, Object... arguments) throws IOException {
    await(command(party, arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD).start());
  }

  void dev(Object... what) throws IOException {
    var words =
        Stream.of(List.of("dev"), List.of(what), List.of("--dir", file("dev")))
            .flatMap(List::stream);
    run(PartyRole.COORDINATOR, words.toArray());
  }

  /** From the start of the server's own process until its port is open. */
  double secondsToStart(PartyRole party) throws IOException {
    dev("start", party);
    // The command writes this file as it starts the server.
    Instant began = Files.getLastModifiedTime(pidFile(party)).toInstant();
    return Duration.between(began, Instant.now()).toMillis() / 1e3;
  }

  Rig rig(KeyView key) throws IOException {
    var installation = new Installation(requireNonNull(launcher.getParent()).resolve(".."));
    var probe = new Probe(installation, Host.ofThisProcess(), profileOf(PartyRole.COORDINATOR));
    return new Rig(probe, key, pin());
  }

  /** Keeps both servers to the first so many cores. */
  void confineTo(int cores) throws IOException {
    for (PartyRole party : PartyRole.values()) {
      String pid = Long.toString(pid(party));
      await(
          command(party)
              .command("taskset", "--all-tasks", "--pid", "--cpu-list", "0-" + (cores - 1), pid)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start());
    }
  }

  /** Of both servers, so far. */
  Duration processorTime() throws IOException {
    Duration sum = Duration.ZERO;
    for (PartyRole party : PartyRole.values()) {
      sum =
          sum.plus(
              ProcessHandle.of(pid(party))
                  .flatMap(it -> it.info().totalCpuDuration())
                  .orElseThrow());
    }
    return sum;
  }

  /** Of the larger server: VmRSS for its resident memory now, or VmHWM for the most so far. */
  double megabytes(String field) throws IOException {
    return Math.max(bytes(pid(PartyRole.COORDINATOR), field), bytes(pid(PartyRole.COSIGNER), field))
        / 1e6;
  }

  long pid(PartyRole party) throws IOException {
    return Long.parseLong(Files.readString(pidFile(party)).strip());
  }

  private Path pidFile(PartyRole party) {
    return file("dev").resolve(party + ".pid");
  }

  /** The kernel's own high-water mark. The launcher becomes the JVM, so it has the same id. */
  static long peakBytes(long pid) {
    return bytes(pid, "VmHWM");
  }

  private static long bytes(long pid, String field) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(it -> it.startsWith(field + ":"))
          .mapToLong(it -> 1024 * Long.parseLong(it.replaceAll("\\D", "")))
          .sum();
    } catch (IOException _) {
      // It has just ended.
      return 0;
    }
  }

  /** The PIN of the coordinator's administrator. */
  String pin() {
    return SafeFiles.readPin(file("dev").resolve("pin"));
  }

  void await(Process process) throws IOException {
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("a command failed:\n" + Files.readString(file("stderr")));
    }
  }

  private void end() {
    try {
      dev("down");
      if (!kept) {
        SafeFiles.deleteTree(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    tidying.close();
  }
}
