package org.splitpen.cli.audit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.auditfiles.AuditFile;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.api.auditfiles.Verifier;
import org.splitpen.api.identity.Identity;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import picocli.CommandLine.Option;

/** The exports and archives that a command was given: files, folders of them, or pipes. */
final class LogFiles {
  /** The options of a command that can read files in place of a party. */
  static final class Offline {
    @Option(
        names = "--in",
        paramLabel = "FILE",
        description = "Ask no party, but read this export, archive or folder of them. Repeatable.")
    List<Path> files = new ArrayList<>();

    @Option(
        names = "--identity",
        paramLabel = "FILE",
        description = "With --in: fail unless the logs are those of these parties. Repeatable.")
    List<Path> identities = new ArrayList<>();

    boolean isWanted() {
      if (files.isEmpty() && !identities.isEmpty()) {
        throw Problem.badRequest("--identity goes with --in", "give the files, or leave it out");
      }
      return !files.isEmpty();
    }

    List<Log> open(Invocation call) {
      List<Log> logs = LogFiles.open(call, files, identities);
      if (identities.isEmpty()) {
        logs.forEach(log ->
            call.note(
                "Reading the log of %s, fingerprint %s."
                    .formatted(log.name(), log.identity().fingerprint())));
      }
      return logs;
    }
  }

  private LogFiles() {}

  static List<Log> open(Invocation call, List<Path> given, List<Path> identities) {
    List<Identity> parties = identities.stream().map(Identity::read).toList();
    var files = new ArrayList<AuditFile>();
    for (Path path : given) {
      try {
        if (path.equals(OutFile.STANDARD_STREAM)) {
          files.add(copied(call, "standard input", call.host().in()));
        } else if (Files.isDirectory(path)) {
          inFolder(path).forEach(it -> files.add(AuditFile.open(it)));
        } else if (Files.isRegularFile(path)) {
          files.add(AuditFile.open(path));
        } else {
          files.add(copied(call, path.toString(), Files.newInputStream(path)));
        }
      } catch (IOException e) {
        throw Problem.badFile("read", path, e);
      }
    }
    List<Log> logs = Log.of(files);
    if (!parties.isEmpty()) {
      Verifier.requireOf(parties, logs);
    }
    return logs;
  }

  static Path scratch(Invocation call) {
    return Path.of(call.host().variable("TMPDIR").orElse("/tmp"));
  }

  private static List<Path> inFolder(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      List<Path> files =
          all.filter(it -> String.valueOf(it.getFileName()).matches("[^.].*\\.jsonl"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new Problem(
            ProblemType.BAD_FILE, folder + " has no .jsonl file", "name the files themselves");
      }
      return files;
    }
  }

  /** A pipe can be read only once. */
  private static AuditFile copied(Invocation call, String name, InputStream pipe) {
    try (pipe) {
      Path copy = Files.createTempFile(scratch(call), "splitpen", ".tmp");
      copy.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(copy)) {
        pipe.transferTo(out);
      }
      return AuditFile.open(name, copy);
    } catch (IOException e) {
      throw Problem.badFile("copy " + name + " to", scratch(call), e);
    }
  }
}
