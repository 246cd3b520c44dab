package org.splitpen.api.config;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What applying a file does about one of its entries.
 *
 * @param id a client's or a peer's fingerprint, a committee's id, or a key's id
 * @param note why it is skipped, or what is still to do
 */
public record ConfigItem(
    Kind kind, String name, String id, Outcome outcome, @Nullable String note) {
  /** What an entry is. */
  public enum Kind {
    CLIENT,
    GRANT,
    PEER,
    COMMITTEE,
    TRUST,
    POLICY;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What becomes of it. */
  public enum Outcome {
    ADDED,
    UNCHANGED,
    SKIPPED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it makes a committee trusted, and so needs its words. */
  public boolean pins() {
    return outcome == Outcome.ADDED && kind == Kind.COMMITTEE;
  }
}
