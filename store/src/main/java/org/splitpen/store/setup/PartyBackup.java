package org.splitpen.store.setup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.hsm.SoftHsm;

/** {@code backup}: a party's folder in one file, while it serves. */
public final class PartyBackup {
  private static final int TRIES = 20;

  private PartyBackup() {}

  public static BackupFile.Manifest write(Path dir, PartyRole role, Path out) {
    var folder = PartyFolder.at(dir);
    Config config = folder.config(role);
    requireNotOwn(folder, config, out);
    // Beside the backup, whose disk has room for it, while the party's may not.
    Path database = out.resolveSibling(".splitpen-" + UUID.randomUUID() + ".db");
    try (var store = Store.open(folder, config)) {
      store.change(tables -> tables.audit().append(Event.of(Event.PARTY, "party.backup")));
      Instant made = Instant.now().truncatedTo(ChronoUnit.SECONDS);
      SafeFiles.writePrivate(database, new byte[0]);
      // The database first: a party whose HSM is ahead of it catches up, and not the other way.
      store.copyDatabaseTo(database);
      var files = new TreeMap<>(tokenOf(folder, config));
      var manifest =
          new BackupFile.Manifest(
              role,
              store.identity().fingerprint(),
              made,
              !files.isEmpty(),
              files.containsKey(BackupFile.PIN));
      files.put(BackupFile.SETTINGS, SafeFiles.read(folder.configFile()));
      files.put(BackupFile.IDENTITY, SafeFiles.read(folder.identityFile()));
      SafeFiles.streamPrivate(out, to -> BackupFile.write(to, manifest, files, database));
      return manifest;
    } finally {
      SafeFiles.delete(database);
    }
  }

  // --out replaces a file without asking.
  private static void requireNotOwn(PartyFolder folder, Config config, Path out) {
    Path target = SafeFiles.behindLinks(out);
    boolean own =
        Stream.concat(
                Stream.of(
                    folder.configFile(),
                    folder.identityFile(),
                    folder.adminProfile(),
                    folder.lockFile(),
                    folder.database(),
                    Path.of(folder.database() + "-wal"),
                    Path.of(folder.database() + "-shm")),
                Stream.of(
                        config.hsmPinFile(),
                        config.softhsmFolder(),
                        config.databasePasswordFile(),
                        config.webhookUrlFile())
                    .filter(Objects::nonNull)
                    .map(folder.root()::resolve))
            .map(SafeFiles::behindLinks)
            .anyMatch(target::startsWith);
    if (own) {
      throw Problem.badRequest(out + " is among the party's own files", "give another --out");
    }
  }

  /** With its PIN, unless the operator keeps that apart. */
  private static Map<String, byte[]> tokenOf(PartyFolder folder, Config config) {
    if (config.softhsmFolder() == null) {
      return Map.of();
    }
    Path hsm = folder.root().resolve(config.softhsmFolder());
    Map<String, byte[]> files = stillFiles(hsm);
    Path pin = folder.root().resolve(config.hsmPinFile());
    if (pin.equals(hsm.resolveSibling(BackupFile.PIN))) {
      files.put(BackupFile.PIN, SafeFiles.readPrivate(pin));
    }
    return files;
  }

  /** Reads until two readings agree, since the party may be making or destroying a key. */
  private static Map<String, byte[]> stillFiles(Path hsm) {
    Map<String, byte[]> before = Map.of();
    for (int i = 0; i < TRIES; i++) {
      Map<String, byte[]> now = filesOf(hsm);
      if (!now.isEmpty() && areSame(before, now)) {
        return now;
      }
      before = now;
    }
    throw new Problem(
        ProblemType.HSM_UNAVAILABLE,
        "the SoftHSM token kept changing while it was copied",
        "try again once keys are no longer being made or refreshed");
  }

  private static boolean areSame(Map<String, byte[]> one, Map<String, byte[]> two) {
    return one.keySet().equals(two.keySet())
        && one.keySet().stream().allMatch(name -> Arrays.equals(one.get(name), two.get(name)));
  }

  /** Empty if a file went away meanwhile, or a login is rewriting one. */
  private static Map<String, byte[]> filesOf(Path hsm) {
    var files = new TreeMap<String, byte[]>();
    try (Stream<Path> all = Files.walk(hsm.resolve("tokens"))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String name = BackupFile.HSM + "/" + hsm.relativize(file);
        if (!BackupFile.TOKEN_FILE.matcher(name).matches()) {
          // Not SoftHSM's, and a backup with it would be refused.
          continue;
        }
        byte[] content = Files.readAllBytes(file);
        if (content.length == 0 && file.endsWith(SoftHsm.TOKEN_FILE)) {
          return Map.of();
        }
        files.put(name, content);
      }
    } catch (NoSuchFileException | UncheckedIOException _) {
      files.clear();
    } catch (IOException e) {
      throw Problem.badFile("read", hsm, e);
    }
    return files;
  }
}
