package org.splitpen.store.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.folder.FolderLock;
import org.splitpen.store.folder.PartyFolder;

/**
 * An empty folder while {@code init} or {@code move} fills it. Unless it is kept, it goes back to
 * how it was.
 */
final class DraftFolder implements AutoCloseable {
  private final PartyFolder folder;
  private final boolean existed;
  private final FolderLock lock;
  private final boolean leftOver;
  private boolean kept;

  DraftFolder(PartyFolder folder) {
    this(folder, false);
  }

  /** {@code leftOver}: a move that crashed has left a draft there, of which only its file stays. */
  DraftFolder(PartyFolder folder, boolean leftOver) {
    this.folder = folder;
    this.leftOver = leftOver;
    this.existed = Files.exists(folder.root());
    SafeFiles.createPrivateFolder(folder.root());
    requireEmpty();
    this.lock = folder.lock();
    // Another init may have finished in between.
    requireEmpty();
    try {
      Files.setPosixFilePermissions(folder.root(), PosixFilePermissions.fromString("rwx------"));
      clear();
    } catch (IOException e) {
      close();
      throw Problem.badFile("prepare", folder.root(), e);
    }
  }

  void keep() {
    kept = true;
  }

  private void requireEmpty() {
    if (folder.isInitialised()) {
      throw new Problem(
          ProblemType.FOLDER_IN_USE,
          "the folder %s is in use: it already holds a party".formatted(folder.root()),
          "choose another folder, or give init --if-missing to keep this one");
    }
    if (!leftOver && !entries().stream().allMatch(this::isNothing)) {
      throw new Problem(
          ProblemType.FOLDER_IN_USE,
          "the folder %s is not empty".formatted(folder.root()),
          "choose a new or empty folder");
    }
  }

  // A fresh volume has lost+found, which is neither ours nor in the way.
  private List<Path> entries() {
    try (Stream<Path> entries = Files.list(folder.root())) {
      return entries.filter(entry -> !entry.endsWith("lost+found")).toList();
    } catch (IOException e) {
      throw Problem.badFile("read", folder.root(), e);
    }
  }

  // A crash while the first file is written leaves its draft.
  private boolean isNothing(Path entry) {
    return entry.equals(folder.lockFile()) || SafeFiles.isDraft(entry);
  }

  private void clear() throws IOException {
    for (Path entry : entries()) {
      if (!entry.equals(folder.lockFile()) && !entry.equals(folder.movingFile())) {
        SafeFiles.deleteTree(entry);
      }
    }
  }

  @Override
  public void close() {
    try (lock) {
      if (kept) {
        return;
      }
      clear();
      Files.deleteIfExists(folder.movingFile());
      Files.deleteIfExists(folder.lockFile());
      if (!existed) {
        Files.delete(folder.root());
      }
    } catch (IOException e) {
      throw Problem.badFile("clean up", folder.root(), e);
    }
  }
}
