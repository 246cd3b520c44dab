package org.splitpen.api;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** Lengths of time and dates, as they are typed. */
public final class Times {
  private static final Pattern LENGTH =
      Pattern.compile("(?i)([1-9][0-9]{0,8}) ?(s|m|min|h|d|days?)");
  private static final int LAST_YEAR = 9999;

  private Times() {}

  public static Duration length(String typed) {
    var match = LENGTH.matcher(typed.strip());
    if (!match.matches()) {
      throw Problem.badRequest(
          "\"%s\" is not a length of time".formatted(typed),
          "give one such as 90s, 30m, 24h or 7d");
    }
    long count = Long.parseLong(match.group(1));
    return switch (Character.toLowerCase(match.group(2).charAt(0))) {
      case 's' -> Duration.ofSeconds(count);
      case 'm' -> Duration.ofMinutes(count);
      case 'h' -> Duration.ofHours(count);
      default -> Duration.ofDays(count);
    };
  }

  /** A time with its zone, or a date, which lasts to its end in UTC. */
  public static Instant end(String typed) {
    String text = typed.strip().replace(' ', 'T');
    try {
      var time =
          text.contains(":")
              ? OffsetDateTime.parse(text)
              : LocalDate.parse(text).atTime(23, 59, 59).atOffset(ZoneOffset.UTC);
      if (time.getYear() > LAST_YEAR) {
        throw notADate(typed);
      }
      return time.toInstant();
    } catch (DateTimeException e) {
      throw notADate(typed);
    }
  }

  /** A length as {@link #length} reads it, in the largest unit that it fills. */
  public static String show(Duration length) {
    long seconds = length.toSeconds();
    if (seconds % 3600 == 0) {
      return length.toHours() + "h";
    }
    return seconds % 60 == 0 ? length.toMinutes() + "m" : seconds + "s";
  }

  private static Problem notADate(String typed) {
    return Problem.badRequest(
        "\"%s\" is not a date, or a time with its zone".formatted(typed),
        "give one such as 2030-01-31 or 2030-01-31T18:00:00Z");
  }
}
