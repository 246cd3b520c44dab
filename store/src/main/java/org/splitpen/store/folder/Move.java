package org.splitpen.store.folder;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;

/**
 * One attempt to take a party to another HSM.
 *
 * @param from the old identity's fingerprint
 * @param oldHsmPrefix of the labels that the move destroys in the end
 * @param to the new folder
 * @param hsmPrefix of the party's labels in the new HSM
 */
public record Move(
    PartyRole role, String from, String oldHsmPrefix, String to, String hsmPrefix, Instant began) {
  public static final Format<Move> FORMAT =
      new Format<>("move", 1, Move.class, "put back the file that splitpen move wrote");

  public static Optional<Move> in(Path file) {
    return Optional.of(file).filter(Files::exists).map(it -> FORMAT.decode(SafeFiles.read(it), it));
  }

  public void write(Path file) {
    SafeFiles.writePrivate(file, FORMAT.encode(this));
  }

  /** The answer to whatever is asked of the old folder. */
  @SuppressWarnings("DoNotCallSuggester") // It is for Optional.ifPresent.
  public void refuse() {
    throw new Problem(
        ProblemType.BAD_FILE,
        "the %s has moved to %s, at %s".formatted(role, to, began),
        "use that folder; if the move was cut short, run it again, with --afresh if that folder is lost for good");
  }
}
