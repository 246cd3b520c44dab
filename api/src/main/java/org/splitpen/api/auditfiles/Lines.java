package org.splitpen.api.auditfiles;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.ObjectReader;

/** The lines of JSON in a file, less the blank ones. */
final class Lines implements AutoCloseable {
  private static final int LONGEST = 4 << 20;

  private final String name;
  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private long bufferOffset;
  private int filled;
  private int start;
  private int end = -1;
  private long number;

  /** The first {@link #next} gives the line at {@code offset}, whose number is {@code line}. */
  Lines(String name, Path file, long offset, long line) {
    this.name = name;
    this.bufferOffset = offset;
    this.number = line - 1;
    try {
      in = Files.newInputStream(file);
      in.skipNBytes(offset);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  boolean next() {
    do {
      start = Math.min(end + 1, filled);
      end = start;
      number++;
      while (!toLineEnd()) {
        if (!fill()) {
          return !isBlank();
        }
      }
    } while (isBlank());
    return true;
  }

  private boolean toLineEnd() {
    int at = end;
    while (at < filled && buffer[at] != '\n') {
      at++;
    }
    end = at;
    return at < filled;
  }

  private boolean fill() {
    int kept = filled - start;
    if (kept == LONGEST) {
      throw damaged("it is longer than the limit of %d MiB".formatted(LONGEST >> 20));
    }
    if (kept == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * kept);
    }
    System.arraycopy(buffer, start, buffer, 0, kept);
    bufferOffset += start;
    start = 0;
    end = kept;
    try {
      filled = kept + in.readNBytes(buffer, kept, buffer.length - kept);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return filled > kept;
  }

  private boolean isBlank() {
    int at = startsWith(0xef, 0xbb, 0xbf) ? start + 3 : start;
    while (at < end && (buffer[at] == ' ' || buffer[at] == '\t' || buffer[at] == '\r')) {
      at++;
    }
    return at == end;
  }

  boolean startsWith(int... bytes) {
    for (int i = 0; i < bytes.length; i++) {
      if (start + i >= end || buffer[start + i] != (byte) bytes[i]) {
        return false;
      }
    }
    return true;
  }

  Object read(ObjectReader reader) {
    try {
      return Optional.<Object>ofNullable(reader.readValue(buffer, start, end - start))
          .orElseThrow(() -> damaged("it is not a JSON object"));
    } catch (StreamReadException _) {
      throw damaged("it is not one whole JSON object, or repeats a field");
    } catch (JacksonException e) {
      throw damaged(Json.describe(e));
    }
  }

  Place place(int file) {
    return new Place(file, bufferOffset + start, number);
  }

  Problem damaged(String reason) {
    return new Problem(
        ProblemType.BAD_AUDIT_LOG,
        "%s, line %d: %s".formatted(name, number, reason),
        "get the file again, unedited; if it still fails, the party's own log was tampered with");
  }

  private Problem unreadable(IOException cause) {
    return Problem.badFile("read", Path.of(name), cause);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
