package org.splitpen.e2e.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPrivateKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.util.BigIntegers;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.e2e.product.Shell;

/** The one private key that a run knows, and so can look for. */
final class ImportedKey {
  private static final int CHUNK = 1 << 22;
  private static final int OVERLAP = 128;

  private final ECPrivateKey key;
  private final List<String> spellings = new ArrayList<>();

  ImportedKey() {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      key = (ECPrivateKey) generator.generateKeyPair().getPrivate();
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
    BigInteger x = key.getS();
    byte[] bytes = BigIntegers.asUnsignedByteArray(32, x);
    String hex = HexFormat.of().formatHex(bytes);
    spellings.addAll(
        List.of(
            new String(bytes, ISO_8859_1),
            new StringBuilder(new String(bytes, ISO_8859_1)).reverse().toString(),
            hex,
            hex.toUpperCase(Locale.ROOT),
            x.toString()));
    // Base64 spells bytes in three ways, by where they start.
    for (int skip = 0; skip < 3; skip++) {
      byte[] part = Arrays.copyOfRange(bytes, skip, skip + 30);
      spellings.add(Base64.getEncoder().encodeToString(part));
      spellings.add(Base64.getUrlEncoder().encodeToString(part));
    }
  }

  /** The file is on the importer's machine, and only while the command runs. */
  void importAs(String name, Shell importer, Installation installation) {
    writeTo(importer.file("key.der"));
    installation.coordinator().profile().write(importer.file("admin.profile"));
    importer.ok(
        "splitpen key import $1 key.der --committee $2 --cosigner-identity \"$3\" --profile admin.profile; rm key.der",
        name,
        KeyMaker.COMMITTEE,
        installation.cosigner().identity());
  }

  void writeTo(Path file) {
    SafeFiles.writePrivate(file, key.getEncoded());
  }

  void lookIn(Path folder, Breaches breaches) {
    try {
      Files.walkFileTree(
          folder,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              if (attributes.isRegularFile() && isIn(file)) {
                breaches.add(Promise.NEVER_WHOLE, "the imported key is in " + file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isIn(Path file) throws IOException {
    try (var in = Files.newInputStream(file)) {
      String text = "";
      for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
        text = text.substring(Math.max(0, text.length() - OVERLAP)) + new String(chunk, ISO_8859_1);
        if (spellings.stream().anyMatch(text::contains)) {
          return true;
        }
      }
      return false;
    } catch (NoSuchFileException _) {
      // The databases are running, and remove files.
      return false;
    }
  }
}
