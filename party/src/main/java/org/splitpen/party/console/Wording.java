package org.splitpen.party.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts, times and links, as every page writes them. */
final class Wording {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Wording() {}

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String time(Instant time) {
    return TIME.format(time);
  }

  static String day(Instant time) {
    return time.atOffset(ZoneOffset.UTC).toLocalDate().toString();
  }

  /** Such as "in 3 days" or "5 minutes ago", rounded down. */
  static String relative(Instant time, Instant now) {
    Duration gap = Duration.between(now, time).abs();
    String length =
        gap.toDays() > 1
            ? count(gap.toDays(), "day")
            : gap.toHours() > 1
                ? count(gap.toHours(), "hour")
                : gap.toMinutes() > 0 ? count(gap.toMinutes(), "minute") : "under a minute";
    return time.isAfter(now) ? "in " + length : length + " ago";
  }

  static String capital(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Leaves out the parameters that are empty. */
  static String link(String page, Map<String, String> parameters) {
    String query =
        new TreeMap<>(parameters)
            .entrySet().stream()
                .filter(it -> !it.getValue().isEmpty())
                .map(it -> it.getKey() + "=" + URLEncoder.encode(it.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    return query.isEmpty() ? page : page + "?" + query;
  }
}
