package org.splitpen.api.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** Durable, atomic writes, and reads of small files that may hold a secret. */
public final class SafeFiles {
  private static final int LARGEST = 1 << 16;
  private static final FileAttribute<Set<PosixFilePermission>> OWNER_ONLY_FOLDER =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  /** What a file is to hold, where that may be larger than memory. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private SafeFiles() {}

  /** Replaces {@code file} with one that only its owner can read. */
  public static void writePrivate(Path file, byte[] content) {
    streamPrivate(file, out -> out.write(content));
  }

  public static void streamPrivate(Path file, Content content) {
    write(file, content, "rw-------", false);
  }

  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw Problem.badFile("delete", file, e);
    }
  }

  public static void deleteTree(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.toList().reversed()) {
        Files.delete(path);
      }
    }
  }

  /**
   * As {@link #writePrivate}, for a file that exists. It keeps its owner, who must still be able to
   * read it.
   */
  public static void rewritePrivate(Path file, byte[] content) {
    write(file, out -> out.write(content), "rw-------", true);
  }

  public static void writePublic(Path file, byte[] content) {
    streamPublic(file, out -> out.write(content));
  }

  public static void streamPublic(Path file, Content content) {
    write(file, content, "rw-r--r--", false);
  }

  public static void createPrivateFolder(Path folder) {
    try {
      Files.createDirectories(folder, OWNER_ONLY_FOLDER);
    } catch (IOException e) {
      throw Problem.badFile("create", folder, e);
    }
  }

  public static byte[] read(Path file) {
    return read(file, LARGEST);
  }

  public static byte[] read(Path file, int largest) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(largest + 1);
      if (content.length > largest) {
        throw new Problem(
            ProblemType.BAD_FILE,
            "%s is larger than %d KiB".formatted(file, largest >> 10),
            "check that it is the right file");
      }
      return content;
    } catch (IOException e) {
      throw Problem.badFile("read", file, e);
    }
  }

  /** Reads a credential, unless others can read it too. */
  public static byte[] readPrivate(Path file) {
    byte[] content = read(file);
    try {
      String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
      if (!mode.endsWith("------")) {
        throw new Problem(
            ProblemType.BAD_FILE,
            "%s holds a secret, but others have access to it (%s)".formatted(file, mode),
            "run chmod 600 on it");
      }
      return content;
    } catch (IOException e) {
      throw Problem.badFile("read", file, e);
    }
  }

  /** The PIN in a file: its one line, without the blanks, line ends or BOM that editors add. */
  public static String readPin(Path file) {
    return readSecret(file, "PIN");
  }

  /** As {@link #readPin}, for what messages call {@code what}. */
  public static String readSecret(Path file, String what) {
    String text = new String(readPrivate(file), UTF_8).replace("\uFEFF", "").strip();
    if (text.chars().anyMatch(c -> c == 0 || c == 0xFFFD)) {
      throw new Problem(ProblemType.BAD_FILE, file + " is not UTF-8 text", "save it as UTF-8");
    }
    if (text.isEmpty() || text.lines().count() > 1) {
      throw new Problem(
          ProblemType.BAD_FILE,
          file + (text.isEmpty() ? " is empty" : " has more than one line"),
          "put the %s in it, alone on one line".formatted(what));
    }
    return text;
  }

  /** Whether this is what a write leaves if the process is killed. */
  public static boolean isDraft(Path file) {
    return String.valueOf(file.getFileName()).matches("\\.splitpen[0-9]+\\.tmp");
  }

  /** Makes a file's bytes, or a folder's entries, survive a loss of power. */
  public static void sync(Path path) throws IOException {
    try (var channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /** Absolute, and with every link followed. The file need not exist. */
  public static Path behindLinks(Path file) {
    try {
      return file.toFile().getCanonicalFile().toPath();
    } catch (IOException e) {
      throw Problem.badFile("read", file, e);
    }
  }

  private static void write(Path file, Content content, String mode, boolean keepOwner) {
    Path folder = requireNonNullElse(file.toAbsolutePath().getParent(), file);
    try {
      Path draft = Files.createTempFile(folder, ".splitpen", ".tmp");
      try {
        try (OutputStream out = Files.newOutputStream(draft)) {
          content.writeTo(out);
        }
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(mode));
        if (keepOwner) {
          Files.setOwner(draft, Files.getOwner(file));
        }
        sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(folder);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw Problem.badFile("write", file, e);
    }
  }
}
