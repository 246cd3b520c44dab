package org.splitpen.api;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that a person can act on: its cause, and the next step. Never holds a secret. */
public final class Problem extends RuntimeException {
  /** A problem as RFC 9457 writes it. */
  public record Document(
      String type,
      String title,
      int status,
      String detail,
      String next,
      @Nullable String party,
      @Nullable String requestId) {

    public Problem toProblem() {
      return new Problem(ProblemType.of(type, status), detail, next, party, requestId);
    }
  }

  private final ProblemType type;
  private final String detail;
  private final String next;
  private final @Nullable String party;
  private final @Nullable String requestId;

  public Problem(ProblemType type, String detail, String next) {
    this(type, detail, next, null, null);
  }

  private Problem(
      ProblemType type,
      String detail,
      String next,
      @Nullable String party,
      @Nullable String requestId) {
    this.type = type;
    // The words may be another party's, and they end up in logs and terminals.
    this.detail = Names.printable(detail);
    this.next = Names.printable(next);
    this.party = party == null ? null : Names.printable(party);
    this.requestId = requestId == null ? null : Names.printable(requestId);
  }

  public static Problem badRequest(String detail, String next) {
    return new Problem(ProblemType.BAD_REQUEST, detail, next);
  }

  /** Says why {@code file} could not be read or written, as {@code verb} has it. */
  public static Problem badFile(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _ -> "a file is in the way";
          case FileSystemException other -> requireNonNullElse(other.getReason(), "it is unusable");
          default -> String.valueOf(cause.getMessage());
        };
    return new Problem(
        ProblemType.BAD_FILE,
        "cannot %s %s: %s".formatted(verb, file, reason),
        "check the path, its permissions and the free space");
  }

  /** The same problem, laid at that party's door. */
  public Problem at(String partyName) {
    return new Problem(type, detail, next, partyName, requestId);
  }

  /** The same problem, with more to its cause. */
  public Problem adding(String more) {
    return new Problem(type, detail + more, next, party, requestId);
  }

  public Document toDocument(String ownName, String request) {
    return new Document(
        type.uri(),
        type.title(),
        type.status(),
        detail,
        next,
        requireNonNullElse(party, ownName),
        request);
  }

  public ProblemType type() {
    return type;
  }

  public String detail() {
    return detail;
  }

  public String next() {
    return next;
  }

  public Optional<String> party() {
    return Optional.ofNullable(party);
  }

  public Optional<String> requestId() {
    return Optional.ofNullable(requestId);
  }

  @Override
  public String getMessage() {
    return detail;
  }
}
