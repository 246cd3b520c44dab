package org.splitpen.cli.shell;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;

/** Where a result will go, known to be writable before it is asked for. */
public final class OutFile {
  public static final Path STANDARD_STREAM = Path.of("-");

  private final Invocation call;
  private final Path file;

  private OutFile(Invocation call, Path file) {
    this.call = call;
    this.file = file;
  }

  /** For a result that is JSON already, with or without {@code --json}. */
  public static OutFile standardOutput(Invocation call) {
    return new OutFile(call, STANDARD_STREAM);
  }

  public static OutFile checked(Invocation call, Path file) {
    var checked = new OutFile(call, file);
    if (file.equals(STANDARD_STREAM)) {
      if (call.wantsJson()) {
        throw Problem.badRequest("--json and --out - both need stdout", "give --out a file");
      }

    } else if (!checked.isWrittenThrough()) {
      Destination.check(file);
    } else if (!Files.isWritable(file)) {
      throw Problem.badFile("write", file, new AccessDeniedException(file.toString()));
    }
    return checked;
  }

  public void write(byte[] content) {
    stream(out -> out.write(content));
  }

  public void stream(SafeFiles.Content content) {
    if (!file.equals(STANDARD_STREAM) && !isWrittenThrough()) {
      SafeFiles.streamPublic(file, content);
      return;
    }
    try (OutputStream out =
        file.equals(STANDARD_STREAM) ? printed() : Files.newOutputStream(file)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw Problem.badFile("write", file, e);
    }
  }

  private OutputStream printed() {
    return new OutputStream() {
      @Override
      public void write(int one) {
        call.output().write(new byte[] {(byte) one});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        call.output().write(Arrays.copyOfRange(bytes, offset, offset + length));
      }
    };
  }

  /** A link, pipe or device, such as /dev/stdout, must stay what it is. */
  private boolean isWrittenThrough() {
    return Files.exists(file)
        && !Files.isDirectory(file)
        && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }
}
