package org.splitpen.party.audit;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.ArchivePage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.DigestStart;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.LogLines;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.AuditFile;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.springframework.stereotype.Component;

/** The archives in {@code audit-dir}. Their names sort in their order. */
@Component
final class ArchiveFolder {
  private final Store store;
  private final Path folder;

  /** A search keeps a core busy, and signatures need the others. */
  private final Semaphore searching = new Semaphore(1, true);

  ArchiveFolder(Store store, PartyFolder party) {
    this.store = store;
    this.folder =
        party
            .root()
            .resolve(requireNonNullElse(store.config().auditDir(), Config.DEFAULT_AUDIT_DIR));
  }

  // With the hash, a restored database never overwrites an archive of what it has lost.
  private static String endOfName(Stub last) {
    return "-%09d-%.8s.jsonl".formatted(last.number(), last.hash());
  }

  /** The file is durable on return. */
  Path write(LogHeader header) {
    String start = "audit-%.8s-%09d".formatted(header.last().party(), header.first());
    Path file = folder.resolve(start + endOfName(header.last()));
    // With a name of its own, so that no process can rename what another has half written.
    Path draft = folder.resolve(".%s-%s.draft".formatted(start, UUID.randomUUID()));
    SafeFiles.createPrivateFolder(folder);
    try {
      try {
        deleteDrafts(start);
        copy(header, draft);
        SafeFiles.sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
      SafeFiles.sync(folder);
      SafeFiles.sync(folder.resolve(".."));
      return file;
    } catch (IOException e) {
      throw Problem.badFile("write", folder, e);
    }
  }

  /** Those that a crash has left. */
  private void deleteDrafts(String start) throws IOException {
    try (var drafts = Files.newDirectoryStream(folder, "." + start + "-*.draft")) {
      for (Path draft : drafts) {
        Files.deleteIfExists(draft);
      }
    }
  }

  private void copy(LogHeader header, Path draft) throws IOException {
    long last = header.last().number();
    try (var out = Files.newBufferedWriter(draft, StandardOpenOption.CREATE_NEW)) {
      out.write(Json.MAPPER.writeValueAsString(header) + "\n");
      for (var page = new LogLines("", header.first(), 0); page.checkpoint() <= last; ) {
        LogLines at = page;
        page = store.read(tables -> tables.archives().lines(at.checkpoint(), at.skip(), last));
        out.write(page.text());
      }
    }
  }

  /** Searches the archive that goes on from the checkpoint {@code after}, and verifies it. */
  ArchivePage search(List<String> digests, long after) {
    Stub last = store.read(tables -> tables.archives().endAfter(after)).orElse(null);
    if (last == null) {
      return new ArchivePage(List.of(), null, null);
    }
    String archive = "the archive that ends at " + last.time();
    // Apart, so that a flood of refusals cannot crowd a signature out.
    var allowed = new ArrayList<AuditRecord>();
    var others = new ArrayList<AuditRecord>();
    searching.acquireUninterruptibly();
    try {
      open(after, last)
          .read(record -> {
            String digest = record.digest();
            List<AuditRecord> found = record.allowsSignature() ? allowed : others;
            if (digest != null
                && found.size() < Limits.AUDIT_PAGE
                && digests.stream().anyMatch(start -> DigestStart.matches(digest, start))) {
              found.add(record);
            }
          });
    } catch (Problem e) {
      return new ArchivePage(
          List.of(), last.number(), archive + " was not searched: " + e.detail());
    } finally {
      searching.release();
    }
    boolean full = Math.max(allowed.size(), others.size()) == Limits.AUDIT_PAGE;
    var found = Stream.concat(allowed.stream(), others.stream()).toList();
    return new ArchivePage(
        found,
        last.number(),
        full ? "%s was searched only for its first %d".formatted(archive, found.size()) : null);
  }

  private Log open(long after, Stub last) {
    String end = endOfName(last);
    try (Stream<Path> all = Files.list(folder)) {
      List<AuditFile> files =
          all.filter(it -> it.toString().endsWith(end))
              .map(AuditFile::open)
              .filter(it -> it.header().last().equals(last) && it.header().first() <= after + 1)
              .limit(1)
              .toList();
      if (files.isEmpty()) {
        throw new Problem(
            ProblemType.BAD_FILE, "*%s is no longer in %s".formatted(end, folder), "put it back");
      }
      return Log.of(files).getFirst();
    } catch (IOException e) {
      throw Problem.badFile("read", folder, e);
    }
  }
}
