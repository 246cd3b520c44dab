package org.splitpen.api.approvals;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Times;

/**
 * A request for approval at one party: of one digest, or of a window.
 *
 * @param party the name of the party whose approvers answer it
 * @param key the key's id
 * @param count how many signatures it asks for; 1 for a digest
 * @param seconds for a window: how long it lasts once it is approved
 * @param expires when it stops waiting or, once approved, stops allowing signatures
 * @param from who may approve it
 */
public record RequestView(
    String id,
    String party,
    Kind kind,
    State state,
    String key,
    String keyName,
    String client,
    @Nullable String digest,
    int count,
    int used,
    @Nullable Integer seconds,
    @Nullable String reason,
    Instant opened,
    Instant expires,
    int need,
    List<String> from,
    List<String> approvedBy,
    @Nullable String deniedBy) {

  public static boolean isId(String text) {
    return text.matches("[0-9a-f]{12}");
  }

  /**
   * This as that peer's, whatever it calls itself. An id goes to terminals and scripts as it is.
   */
  public RequestView heardFrom(String peer) {
    if (!isId(id)) {
      throw new Problem(
          ProblemType.PEER_FAULT,
          "the cosigner %s gave a request an id that no party makes".formatted(peer),
          "tell its administrator");
    }
    return new RequestView(
        id,
        peer,
        kind,
        state,
        key,
        keyName,
        client,
        digest,
        count,
        used,
        seconds,
        reason,
        opened,
        expires,
        need,
        from,
        approvedBy,
        deniedBy);
  }

  /** What it asks for, in words. */
  public String what() {
    return seconds == null
        ? "the digest " + digest
        : "%d signature%s within %s"
            .formatted(count, count == 1 ? "" : "s", Times.show(Duration.ofSeconds(seconds)));
  }

  /** Whom it still waits for, in words. */
  public String waitingFor() {
    return "request %s at %s needs %d more of %s"
        .formatted(
            id,
            party,
            need - approvedBy.size(),
            from.stream().filter(it -> !approvedBy.contains(it)).collect(Collectors.joining(", ")));
  }

  /** What is asked for. */
  public enum Kind {
    DIGEST,
    WINDOW;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Where a request stands. */
  public enum State {
    WAITING,
    APPROVED,
    DENIED,
    /** Its signatures have been made. */
    USED,
    /** Its time ran out, or the policy or an approver that it rested on has changed. */
    ENDED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
