package org.splitpen.cli.audit;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.auditfiles.Verifier;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen audit verify}. */
@Command(
    name = "verify",
    description = {
      "Check exports and archives, with no party at hand, and say whose they are.",
      "With several parties' logs, check each against the others."
    },
    footer = "  splitpen audit verify a.jsonl b.jsonl --identity a.json --identity b.json")
final class VerifyCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "An export, an archive or a folder of them, in any order; - is stdin.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--identity",
      paramLabel = "FILE",
      description = "Fail unless the logs are those of these parties: one identity.json for each.")
  List<Path> identities = new ArrayList<>();

  private final Invocation call;

  VerifyCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Verdict verdict =
        Verifier.verify(LogFiles.open(call, files, identities), LogFiles.scratch(call));
    call.report(verdict, describe(verdict));
    if (!verdict.ok()) {
      throw new Problem(
          ProblemType.BAD_AUDIT_LOG,
          verdict.findings().stream()
              .filter(Verdict.Findings::fails)
              .map(it -> "%s (%d)".formatted(it.kind().title(), it.count()))
              .collect(Collectors.joining("; ", "the logs show ", "")),
          "keep these files; unless a restored or failing database explains it, disable the keys and treat a party as compromised");
    }
    call.note(
        identities.isEmpty()
            ? "Verified, as signed by the above. Compare the words, or give --identity."
            : "Verified.");
  }

  private static String describe(Verdict verdict) {
    var text = new StringBuilder();
    verdict.logs().forEach(log -> text.append(describe(log)).append('\n'));
    text.append(
        new Table()
            .row("signatures that both parties recorded", verdict.matched())
            .row("not compared: beyond the other log's reach", verdict.beyondReach())
            .row("not compared: the other log is not here", verdict.withOthers())
            .drain());
    for (Verdict.Findings findings : verdict.findings()) {
      text.append(
          "\n%s: %s (%d)\n"
              .formatted(
                  findings.fails() ? "FAILED" : "Note", findings.kind().title(), findings.count()));
      for (Verdict.Finding it : findings.earliest()) {
        String line = "  %s  %s  %s".formatted(it.time(), String.join(" ", it.lines()), it.text());
        text.append(Names.printable(line)).append('\n');
      }
      long more = findings.count() - findings.earliest().size();
      text.append(more > 0 ? "  and %d more\n".formatted(more) : "");
    }
    return text.toString();
  }

  private static String describe(Verdict.Summary log) {
    Instant since = log.since();
    var table =
        new Table()
            .row("log of", "%s (%s)".formatted(log.name(), log.kind()))
            .row("fingerprint", log.fingerprint())
            .row("words", log.words())
            .row("from", since == null ? "its start" : since + "; earlier records are not here")
            .row("until", log.until().toString())
            .row("checkpoints", "%d to %d".formatted(log.firstCheckpoint(), log.lastCheckpoint()))
            .row("records", log.records())
            .row("signatures allowed", log.allowed());
    table.row(
        "kept by a peer",
        log.keptUntil() == null ? "not by any log given" : "until " + log.keptUntil());
    for (AuditState.Gap gap : log.gaps()) {
      table.row("GAP", "%s to %s: the database was restored".formatted(gap.since(), gap.until()));
    }
    return table.drain();
  }
}
