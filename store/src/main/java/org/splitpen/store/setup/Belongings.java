package org.splitpen.store.setup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;

/** The settings and files that go along in a move, so that the old folder can be deleted. */
record Belongings(PartyFolder old, Config config) {

  /** On SQLite, whatever the options say. */
  Config settingsFor(Setup.Options options) {
    Config fresh = Setup.configFor(options);
    return options
        .applyPlace(config.withPaths(this::carried))
        .with("hsm", fresh.hsm())
        .with("hsm-pin-file", fresh.hsmPinFile())
        .with("softhsm-folder", fresh.softhsmFolder())
        .with("database", null)
        .with("database-password-file", null)
        .checked();
  }

  /** The party writes a kit in {@code kit-dir} again by itself. */
  void copyTo(PartyFolder to) {
    Stream.concat(
            Stream.of(old.auditFolder(config).toString()),
            Stream.ofNullable(config.webhookUrlFile()))
        .map(this::carried)
        .filter(it -> !it.isAbsolute() && Files.exists(old.root().resolve(it)))
        .forEach(it -> copy(old.root().resolve(it), to.root().resolve(it)));
  }

  /** Relative if it is inside the folder, and else absolute. */
  private Path carried(String setting) {
    Path path = old.root().resolve(setting).normalize();
    if (path.equals(old.root())) {
      throw Problem.badRequest(
          "a setting names the party's folder itself", "give audit-dir and kit-dir their own");
    }
    return path.startsWith(old.root()) ? old.root().relativize(path) : path;
  }

  static void copy(Path from, Path to) {
    try (Stream<Path> tree = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        SafeFiles.createPrivateFolder(requireNonNull(copy.getParent()));
        SafeFiles.streamPrivate(copy, out -> Files.copy(file, out));
      }
    } catch (IOException e) {
      throw Problem.badFile("copy", from, e);
    }
  }
}
