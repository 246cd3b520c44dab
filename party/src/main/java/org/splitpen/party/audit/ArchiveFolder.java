package org.splitpen.party.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.ArchivePage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.DigestStart;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.auditfiles.AuditFile;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.store.Store;
import org.splitpen.store.audit.ArchiveWriter;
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
    this.folder = party.auditFolder(store.config());
  }

  Path write(LogHeader header) {
    return new ArchiveWriter(store, folder).write(header);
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
    String end = ArchiveWriter.endOfName(last);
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
