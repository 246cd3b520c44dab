package org.splitpen.api.auditfiles;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.LogHeader;

/** An export or an archive whose first line is signed by the party that it names. */
public final class AuditFile {
  private final String name;
  private final Path path;
  private final LogHeader header;

  private AuditFile(String name, Path path, LogHeader header) {
    this.name = name;
    this.path = path;
    this.header = header;
  }

  public static AuditFile open(Path path) {
    return open(path.toString(), path);
  }

  /** {@code name} is what messages call it. The file is read more than once. */
  public static AuditFile open(String name, Path path) {
    try (var lines = new Lines(name, path, 0, 1)) {
      requireFormat(name, lines);
      LogHeader header = Entries.header(lines);
      header.identity().verified("the identity in " + name);
      if (!header.authentic() || header.first() > header.last().number()) {
        throw lines.damaged("this header was changed, or is not signed by the party that it names");
      }
      return new AuditFile(name, path, header);
    }
  }

  private static void requireFormat(String name, Lines lines) {
    if (!lines.next()) {
      throw unusable(name, "is empty", "make it with splitpen audit export");
    }
    if (lines.startsWith(0x1f, 0x8b)) {
      throw unusable(name, "is compressed", "unpack it, or pipe it in and give - as the file");
    }
    if (lines.startsWith(0xff, 0xfe) || lines.startsWith(0xfe, 0xff)) {
      throw unusable(name, "is in UTF-16", "save it as UTF-8, or export it with --out");
    }
    Map<String, Object> fields = lines.startsWith('[') ? Map.of() : Entries.fields(lines);
    if (!LogHeader.FORMAT.equals(fields.get("format"))) {
      throw unusable(
          name,
          "does not start as an export or an archive does",
          "make it with splitpen audit export, and keep its first line");
    }
    if (fields.get("version") instanceof Integer version && version != LogHeader.VERSION) {
      throw unusable(
          name,
          "is in audit format %d, and this Splitpen reads format %d"
              .formatted(version, LogHeader.VERSION),
          "use the version of Splitpen that wrote it, or a later one");
    }
  }

  private static Problem unusable(String name, String how, String next) {
    return new Problem(ProblemType.BAD_AUDIT_LOG, name + " " + how, next);
  }

  public String name() {
    return name;
  }

  public LogHeader header() {
    return header;
  }

  long size() {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw Problem.badFile("read", path, e);
    }
  }

  Lines linesFrom(long offset, long line) {
    return new Lines(name, path, offset, line);
  }
}
