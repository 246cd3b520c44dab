package org.splitpen.store.setup;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Identity;

/** The file that {@code backup} writes: a ZIP of a party's folder, with a manifest. */
public final class BackupFile {
  static final String SETTINGS = "splitpen.yaml";
  static final String IDENTITY = "identity.json";
  static final String DATABASE = "splitpen.db";
  static final String PIN = "hsm.pin";
  static final String HSM = "hsm";

  private static final String MANIFEST = "manifest.json";
  private static final List<String> REQUIRED = List.of(MANIFEST, SETTINGS, IDENTITY, DATABASE);
  private static final int LARGEST_SMALL_FILE = 1 << 20;
  static final Pattern TOKEN_FILE = Pattern.compile("hsm/tokens(/\\w[\\w.-]{0,99}){2}");
  private static final Format<Manifest> FORMAT =
      new Format<>("backup", 1, Manifest.class, "use the file as splitpen backup wrote it");

  /**
   * What a backup is of.
   *
   * @param hasToken it holds a SoftHSM token
   * @param hasPin it holds that token's PIN too
   */
  public record Manifest(
      PartyRole role, String fingerprint, Instant made, boolean hasToken, boolean hasPin) {}

  private BackupFile() {}

  static void write(OutputStream out, Manifest manifest, Map<String, byte[]> files, Path database)
      throws IOException {
    try (var zip = new ZipOutputStream(out)) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(MANIFEST));
      zip.write(FORMAT.encode(manifest));
      for (var file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
      zip.putNextEntry(new ZipEntry(DATABASE));
      Files.copy(database, zip);
    }
  }

  /** Unpacks it into an empty folder. The settings get the name {@code settingsAs}. */
  static Manifest unpack(Path file, Path folder, Path settingsAs) {
    try (var zip = new ZipFile(file.toFile())) {
      requireFit(zip, file, folder);
      Path read = folder.resolve(MANIFEST);
      extract(zip, zip.getEntry(MANIFEST), read);
      Manifest manifest = FORMAT.decode(SafeFiles.read(read), file);
      SafeFiles.delete(read);
      for (ZipEntry entry : filesOf(zip)) {
        String name = entry.getName();
        if (!name.equals(MANIFEST)) {
          extract(zip, entry, name.equals(SETTINGS) ? settingsAs : folder.resolve(name));
        }
      }
      if (manifest.hasToken != Files.exists(folder.resolve(HSM))
          || manifest.hasPin != Files.exists(folder.resolve(PIN))
          || !manifest.fingerprint.equals(Identity.read(folder.resolve(IDENTITY)).fingerprint())) {
        throw FORMAT.damaged(file, "its files are not those that its manifest names");
      }
      return manifest;
    } catch (ZipException | EOFException | IllegalArgumentException _) {
      throw FORMAT.damaged(file, "it is cut off, damaged or no ZIP file");
    } catch (IOException e) {
      throw Problem.badFile("unpack", file, e);
    }
  }

  /** Before anything is written. */
  private static void requireFit(ZipFile zip, Path file, Path folder) throws IOException {
    var names = new HashSet<String>();
    long room = Files.getFileStore(folder).getUsableSpace();
    for (ZipEntry entry : filesOf(zip)) {
      String name = entry.getName();
      if (!(REQUIRED.contains(name) || name.equals(PIN) || TOKEN_FILE.matcher(name).matches())
          || !names.add(name)) {
        throw FORMAT.damaged(file, "it has a file that no backup has");
      }
      if (!name.equals(DATABASE) && entry.getSize() > LARGEST_SMALL_FILE) {
        throw FORMAT.damaged(file, "its %s is far too large".formatted(name));
      }
      room -= entry.getSize();
      if (room < 0) {
        throw new Problem(
            ProblemType.BAD_FILE,
            "%s unpacks to more than the free space in %s".formatted(file, folder),
            "make room, or choose another folder");
      }
    }
    for (String name : REQUIRED) {
      if (!names.contains(name)) {
        throw FORMAT.damaged(file, "it has no " + name);
      }
    }
  }

  private static List<? extends ZipEntry> filesOf(ZipFile zip) {
    return zip.stream().filter(entry -> !entry.isDirectory()).toList();
  }

  private static void extract(ZipFile zip, ZipEntry entry, Path to) throws IOException {
    SafeFiles.createPrivateFolder(requireNonNull(to.getParent()));
    var sum = new CRC32();
    SafeFiles.writePrivate(to, new byte[0]);
    try (var in = new CheckedInputStream(zip.getInputStream(entry), sum);
        OutputStream out = Files.newOutputStream(to)) {
      // A ZIP's sizes are only its word, and the free space was checked by them.
      byte[] piece = new byte[1 << 16];
      long left = entry.getSize();
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        left -= count;
        if (left < 0) {
          throw new ZipException("size");
        }
        out.write(piece, 0, count);
      }
    }
    SafeFiles.sync(to);
    if (sum.getValue() != entry.getCrc()) {
      throw new ZipException("checksum");
    }
  }
}
