package org.splitpen.store.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.Supplier;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;

/**
 * Keeps a supervisor that restarts the server from locking the token. A refusal leaves an empty
 * file with the date of the PIN's file, and nothing about the PIN itself.
 */
public final class RefusedPin {
  private RefusedPin() {}

  public static <T> T notAgain(PartyFolder folder, Config config, Supplier<T> login) {
    Path pinFile = folder.root().resolve(config.hsmPinFile());
    Path mark = folder.root().resolve("pin-refused");
    try {
      FileTime written = Files.getLastModifiedTime(pinFile);
      if (Files.exists(mark) && Files.getLastModifiedTime(mark).toMillis() == written.toMillis()) {
        throw new Problem(
            ProblemType.WRONG_HSM_PIN,
            "the HSM has refused the PIN in %s, which is not tried again".formatted(pinFile),
            "correct that file, or touch it if the PIN is right");
      }
      SafeFiles.delete(mark);
      try {
        return login.get();
      } catch (Problem e) {
        if (e.type() == ProblemType.WRONG_HSM_PIN) {
          SafeFiles.writePrivate(mark, new byte[0]);
          Files.setLastModifiedTime(mark, written);
        }
        throw e;
      }
    } catch (IOException e) {
      throw Problem.badFile("read", pinFile, e);
    }
  }
}
