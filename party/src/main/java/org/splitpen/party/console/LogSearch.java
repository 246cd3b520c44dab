package org.splitpen.party.console;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;

/** The log's form, as it was typed. An empty field is no condition. */
record LogSearch(
    String text, String key, String digest, String action, String outcome, String from, String to) {
  static LogSearch of(Map<String, String> query) {
    return new LogSearch(
        query.getOrDefault("text", ""),
        query.getOrDefault("key", ""),
        query.getOrDefault("digest", ""),
        query.getOrDefault("action", ""),
        query.getOrDefault("outcome", ""),
        query.getOrDefault("from", ""),
        query.getOrDefault("to", ""));
  }

  /** Whether it uses more than the one field that is always in sight. */
  boolean narrowed() {
    return !(key + digest + action + outcome + from + to).isEmpty();
  }

  String link(@Nullable Long before) {
    return Wording.link(
        "log",
        Map.of(
            "text",
            text,
            "key",
            key,
            "digest",
            digest,
            "action",
            action,
            "outcome",
            outcome,
            "from",
            from,
            "to",
            to,
            "before",
            requireNonNullElse(before, "").toString()));
  }

  AuditFilter filter(Tables tables) {
    Instant since = start(from, 0);
    Instant until = start(to, 1);
    if (since != null && until != null && !since.isBefore(until)) {
      throw Problem.badRequest("the last day is before the first", "swap them");
    }
    return new AuditFilter(
        keyId(tables), null, null, action, outcome, hex(digest), since, until, null, text);
  }

  private @Nullable String keyId(Tables tables) {
    if (key.isBlank()) {
      return null;
    }
    String id = key.strip().toLowerCase(Locale.ROOT);
    return tables
        .keys()
        .named(key)
        .or(() -> tables.keys().named(key.strip()))
        .map(Key::id)
        .orElseGet(() -> {
          if (!id.matches("[0-9a-f]{32}")) {
            throw Problem.badRequest(
                "no key has that name", "for a key that is gone, put its name in the first field");
          }
          return id;
        });
  }

  /** Also takes a line from sha256sum, and an image's {@code sha256:…}. */
  private static String hex(String typed) {
    return typed.strip().split("\\s", 2)[0].replaceFirst("(?i)^sha[0-9]+:", "");
  }

  private static @Nullable Instant start(String day, int later) {
    try {
      return day.isBlank()
          ? null
          : LocalDate.parse(day.strip()).plusDays(later).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeException _) {
      throw Problem.badRequest("that is not a day", "give one such as 2030-01-31");
    }
  }
}
