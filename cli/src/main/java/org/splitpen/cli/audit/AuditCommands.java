package org.splitpen.cli.audit;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.audit.Archived;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code splitpen audit}. */
@Command(
    name = "audit",
    description = "Read, export, verify and archive a party's audit log.",
    footer = "  splitpen audit list --last 20")
public final class AuditCommands {
  record Exported(String file, long firstCheckpoint, long lastCheckpoint, Instant until) {}

  record Moved(List<String> files, long records) {}

  private final Invocation call;

  private AuditCommands(Invocation call) {
    this.call = call;
  }

  public static CommandLine commandLine(Invocation call) {
    return new CommandLine(new AuditCommands(call))
        .addSubcommand(new FindCommand(call))
        .addSubcommand(new ListCommand(call))
        .addSubcommand(new VerifyCommand(call));
  }

  @Command(
      description = "Print the log as JSON Lines, ending with a checkpoint that is signed now.",
      footer = "  splitpen audit export --out coordinator.jsonl")
  void export(
      @Option(
              names = "--out",
              paramLabel = "FILE",
              description = "Write it to FILE, which appears only once it is whole.")
          @Nullable Path out) {
    boolean toFile = out != null && !out.equals(OutFile.STANDARD_STREAM);
    OutFile destination =
        out != null && toFile ? OutFile.checked(call, out) : OutFile.standardOutput(call);
    try (var party = call.connect()) {
      var audit = new AuditClient(party);
      LogHeader header = audit.beginExport();
      destination.stream(stream -> audit.export(header, stream, call.output()::readerLeft));
      Stub after = header.after();
      if (after != null) {
        call.note(
            "The records up to %s are in archives, not in this export.".formatted(after.time()));
      }
      if (toFile) {
        Stub last = header.last();
        call.done(
            new Exported(String.valueOf(out), header.first(), last.number(), last.time()),
            "Exported the log of %s to %s.".formatted(header.identity().name(), out));
      }
    }
  }

  @Command(
      description = "Move old records from the database to signed files on the party's machine.",
      footer = "  splitpen audit archive --before 90d")
  void archive(
      @Option(
              names = "--before",
              paramLabel = "WHEN",
              description =
                  "A date, a time or an age. Default: the setting audit-days, or without it now.")
          @Nullable String before) {
    Instant reach = before == null ? null : Moments.start(before);
    var files = new ArrayList<String>();
    long records = 0;
    try (var party = call.connect()) {
      var audit = new AuditClient(party);
      for (Archived step = audit.archive(reach);
          !step.done();
          step = audit.archive(step.before())) {
        if (step.file() != null) {
          files.add(step.file());
          records += step.records();
          call.note("Wrote %d records to %s.".formatted(step.records(), step.file()));
        }
      }
    }
    call.done(
        new Moved(files, records),
        files.isEmpty()
            ? "No checkpoint in the database is that old."
            : "Back these files up: the database no longer has their records.");
  }
}
