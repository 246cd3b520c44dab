package org.splitpen.cli.audit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.ArchivePage;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.api.identity.Identity;
import org.splitpen.cli.audit.Sightings.Sighting;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;
import org.splitpen.cli.shell.Table;
import org.splitpen.cli.signing.SignCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen audit find}. */
@Command(
    name = "find",
    description = {
      "Say whether a file or a JAR was signed, when, and for whom. Exits 1 if it was not.",
      "Only digests leave this machine. The party searches its archives too."
    },
    footer = {
      "  splitpen audit find app.tar.gz",
      "  splitpen audit find app.jar --in cosigner.jsonl"
    })
final class FindCommand implements Runnable {
  /** Each has up to four starts. */
  private static final int MOST_DIGESTS = ArchivePage.MOST_DIGESTS / 4;

  /**
   * The answer.
   *
   * @param caveats what was not, or could not be, searched
   */
  record Answer(boolean signed, List<Sighting> requests, List<String> caveats) {}

  @Parameters(paramLabel = "FILE", description = "What may have been signed; - is stdin.")
  Path file = OutFile.STANDARD_STREAM;

  @Option(names = "--key", paramLabel = "KEY", description = "Only by the key of this name or id.")
  @Nullable String key;

  @Option(
      names = "--hash",
      paramLabel = "NAME",
      description = "Try only this hash, which is quicker. Default: each that splitpen sign has.")
  @Nullable String hash;

  @Mixin final LogFiles.Offline offline = new LogFiles.Offline();

  private final Invocation call;

  FindCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    boolean fromFiles = offline.isWanted();
    var caveats = new ArrayList<String>();
    List<Digest> digests = digests(caveats::add);
    var sightings = new Sightings(digests, key);
    caveats.forEach(sightings::caveat);
    if (fromFiles) {
      offline.open(call).forEach(log -> search(log, sightings));
    } else {
      try (var party = call.connect()) {
        search(party.identity(), new AuditClient(party), digests, sightings);
      }
    }
    List<Sighting> found = sightings.all();
    var answer = new Answer(found.stream().anyMatch(Sighting::signed), found, sightings.caveats());
    call.report(answer, found.isEmpty() ? "" : table(found));
    answer.caveats.forEach(it -> call.note("Note: " + it + "."));
    if (!answer.signed) {
      throw new Problem(
          ProblemType.NOT_SIGNED,
          "%s no signature of %s%s"
              .formatted(
                  answer.caveats.isEmpty() ? "the log has" : "what was searched has",
                  file,
                  key == null ? "" : " by the key " + key),
          "if git, ssh or a CA signed it, they signed a wrapper: try splitpen audit list --key KEY --since WHEN");
    }
  }

  private List<Digest> digests(Consumer<String> caveats) {
    List<String> hashes = hash == null ? SignCommand.HASHES : List.of(SignCommand.hashNamed(hash));
    boolean piped = file.equals(OutFile.STANDARD_STREAM);
    try (InputStream in = piped ? call.host().in() : Files.newInputStream(file)) {
      var digests = new ArrayList<>(Digest.all(in, hashes));
      if (!piped && Files.isRegularFile(file)) {
        digests.addAll(SignedJar.digestsOf(file, caveats));
      }
      if (digests.size() > MOST_DIGESTS) {
        throw new Problem(
            ProblemType.TOO_LARGE,
            "with its signatures, %s has more than the limit of %d digests"
                .formatted(file, MOST_DIGESTS),
            "remove the signatures that are not in question from a copy of it");
      }
      return digests;
    } catch (IOException e) {
      throw Problem.badFile("read", file, e);
    }
  }

  private static void search(Log log, Sightings sightings) {
    log.read(record -> sightings.offer(log.identity(), record))
        .forEach(gap -> sightings.caveat(describe(log.name(), gap)));
    Stub after = log.after();
    if (after != null) {
      sightings.caveat(
          "the records of %s up to %s are in archives that were not given"
              .formatted(log.name(), after.time()));
    }
  }

  // The database comes first: a record that moves meanwhile is then seen twice, rather than never.
  private void search(
      Identity party, AuditClient audit, List<Digest> digests, Sightings sightings) {
    Consumer<AuditRecord> offer = record -> sightings.offer(party, record);
    List<String> starts = digests.stream().flatMap(it -> it.starts().stream()).distinct().toList();
    for (String start : starts) {
      for (Long after = 0L; after != null; ) {
        AuditPage page = audit.page(AuditFilter.ALL.withDigest(start), after);
        page.records().forEach(offer);
        after = page.next();
      }
    }
    AuditState state = audit.state();
    state.gaps().forEach(gap -> sightings.caveat(describe(party.name(), gap)));
    if (state.archivedUntil() != null) {
      call.note("Searching the archives, which reach to %s.".formatted(state.archivedUntil()));
    }
    for (Long after = 0L; after != null; ) {
      ArchivePage page = audit.archived(starts, after);
      page.records().forEach(offer);
      if (page.unsearched() != null) {
        sightings.caveat(page.unsearched());
      }
      after = page.next();
    }
  }

  private static String describe(String party, AuditState.Gap gap) {
    return "the log of %s has a gap from %s to %s".formatted(party, gap.since(), gap.until());
  }

  private static String table(List<Sighting> found) {
    var table = new Table().row("TIME", "PARTY", "KEY", "FOR", "OUTCOME", "MATCHED", "DETAIL");
    for (Sighting it : found) {
      table.row(
          it.time(),
          it.party(),
          it.key(),
          it.client(),
          it.signed() ? "signed" : it.record().outcome(),
          it.matched(),
          it.record().detail());
    }
    return table.drain();
  }
}
