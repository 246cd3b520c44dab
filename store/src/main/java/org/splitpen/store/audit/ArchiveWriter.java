package org.splitpen.store.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.LogLines;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;

/** Writes a stretch of the log into a folder, as an archive. */
public record ArchiveWriter(Store store, Path folder) {

  // With the hash, a restored database never overwrites an archive of what it has lost.
  public static String endOfName(Stub last) {
    return "-%09d-%.8s.jsonl".formatted(last.number(), last.hash());
  }

  /** The file is durable on return. */
  public Path write(LogHeader header) {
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
}
