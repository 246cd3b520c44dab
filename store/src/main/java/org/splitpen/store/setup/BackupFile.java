package org.splitpen.store.setup;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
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
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;

/** The file that {@code backup} writes: a ZIP of a party's folder, with a manifest. */
public final class BackupFile {
  static final String SETTINGS = "splitpen.yaml";
  static final String IDENTITY = "identity.json";
  static final String DATABASE = "splitpen.db";
  static final String PIN = "hsm.pin";
  static final String HSM = "hsm";

  private static final String MANIFEST = "manifest.json";
  private static final Pattern TOKEN_FILE = Pattern.compile("hsm/tokens(/\\w[\\w.-]{0,99}){2}");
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
      for (String name : List.of(MANIFEST, SETTINGS, IDENTITY, DATABASE)) {
        if (zip.getEntry(name) == null) {
          throw FORMAT.damaged(file, "it has no " + name);
        }
      }
      Path read = folder.resolve(MANIFEST);
      extract(zip, zip.getEntry(MANIFEST), read);
      Manifest manifest = FORMAT.decode(SafeFiles.read(read), file);
      SafeFiles.delete(read);
      for (ZipEntry entry : zip.stream().toList()) {
        String name = entry.getName();
        if (name.equals(SETTINGS)) {
          extract(zip, entry, settingsAs);
        } else if (List.of(IDENTITY, DATABASE, PIN).contains(name)
            || TOKEN_FILE.matcher(name).matches()) {
          extract(zip, entry, folder.resolve(name));
        } else if (!name.equals(MANIFEST) && !entry.isDirectory()) {
          throw FORMAT.damaged(file, "it has a file that no backup has");
        }
      }
      return manifest;
    } catch (ZipException | EOFException | IllegalArgumentException _) {
      throw FORMAT.damaged(file, "it is cut off, damaged or no ZIP file");
    } catch (IOException e) {
      throw Problem.badFile("unpack", file, e);
    }
  }

  private static void extract(ZipFile zip, ZipEntry entry, Path to) throws IOException {
    SafeFiles.createPrivateFolder(requireNonNull(to.getParent()));
    var sum = new CRC32();
    SafeFiles.writePrivate(to, new byte[0]);
    try (var in = new CheckedInputStream(zip.getInputStream(entry), sum);
        OutputStream out = Files.newOutputStream(to)) {
      in.transferTo(out);
    }
    SafeFiles.sync(to);
    if (sum.getValue() != entry.getCrc()) {
      throw new ZipException("checksum");
    }
  }
}
