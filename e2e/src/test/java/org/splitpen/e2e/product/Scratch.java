package org.splitpen.e2e.product;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.splitpen.store.TestPostgres;
import org.springframework.util.FileSystemUtils;

/** A temporary folder, with a space in its name. Closing it ends whatever was started in it. */
public final class Scratch implements AutoCloseable {
  private final Path root;

  public Scratch() {
    try {
      root = Files.createTempDirectory("splitpen e2e").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A shell in a new folder. */
  public Shell shell() {
    try {
      return Shell.in(Files.createTempDirectory(root, "test"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Daemons leave our process tree, so they are known by their working folder. */
  static List<ProcessHandle> runningIn(Path folder) {
    return ProcessHandle.allProcesses().filter(process -> worksIn(process, folder)).toList();
  }

  public static int freePort() {
    return TestPostgres.freePort();
  }

  private static boolean worksIn(ProcessHandle process, Path folder) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid(), "cwd")).startsWith(folder);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    await()
        .until(() ->
            runningIn(root).stream().filter(ProcessHandle::destroyForcibly).toList().isEmpty());
    FileSystemUtils.deleteRecursively(root);
  }
}
