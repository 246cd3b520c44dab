package org.splitpen.cli.signing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.splitpen.api.Problem;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.OutFile;

/** The file that a command signs or verifies. It may be of any size, and {@code -} is stdin. */
record MessageFile(Invocation call, Path path) {
  byte[] digest(String algorithm) {
    try (InputStream in =
        path.equals(OutFile.STANDARD_STREAM) ? call.host().in() : Files.newInputStream(path)) {
      var digest = MessageDigest.getInstance(algorithm);
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return digest.digest();
    } catch (IOException e) {
      throw Problem.badFile("read", path, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("our Java runtime has SHA-2 and SHA-3", e);
    }
  }

  /** Where its signature goes, which is never over it. */
  OutFile destination(Path out) {
    if (!out.equals(OutFile.STANDARD_STREAM) && isSame(out)) {
      throw Problem.badRequest(
          "--out names the file that is to be signed", "give another, such as " + path + ".sig");
    }
    return OutFile.checked(call, out);
  }

  private boolean isSame(Path file) {
    try {
      return Files.isRegularFile(file) && Files.exists(path) && Files.isSameFile(file, path);
    } catch (IOException e) {
      throw Problem.badFile("read", path, e);
    }
  }
}
