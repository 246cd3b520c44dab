package org.splitpen.cli.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.splitpen.api.Problem;

/** Finds out that a file cannot be written before something is spent on its content. */
public final class Destination {
  private Destination() {}

  /** Checks that {@code file} can be made, or replaced in one step. */
  public static void check(Path file) {
    try {
      if (attributes(file).filter(BasicFileAttributes::isDirectory).isPresent()) {
        throw new FileSystemException(file.toString(), null, "it is a folder");
      }
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      Files.delete(Files.createTempFile(folder, ".splitpen", ".tmp"));
    } catch (IOException e) {
      throw Problem.badFile("write", file, e);
    }
  }

  /** The same for a file whose folders are yet to be made. */
  public static void checkWithFolders(Path file) {
    Path first = file;
    for (Path above = file.getParent();
        above != null && Files.notExists(above, LinkOption.NOFOLLOW_LINKS);
        above = above.getParent()) {
      first = above;
    }
    check(first);
  }

  private static Optional<BasicFileAttributes> attributes(Path file) throws IOException {
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** The file that {@code file} is or links to, if it can be rewritten. */
  public static Path behindLinks(Path file) {
    try {
      Path target = file.toRealPath();
      check(target);
      return target;
    } catch (IOException e) {
      throw Problem.badFile("read", file, e);
    }
  }
}
