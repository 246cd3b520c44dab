package org.splitpen.party.policy;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;

/**
 * A stretch of each of some days, by the wall clock of a zone. One that crosses midnight belongs to
 * the day on which it begins.
 *
 * @param from with {@code to}, minutes after midnight
 */
record Hours(Set<DayOfWeek> days, int from, int to, ZoneId zone) {
  private static final int DAY = 24 * 60;
  private static final String EXAMPLE = "write them as Mon-Fri 08:00-18:00 Europe/Prague";
  private static final Pattern FORM =
      Pattern.compile("([A-Za-z, -]*?) ?([0-9]{1,2}):([0-9]{2})-([0-9]{1,2}):([0-9]{2})(?: (.+))?");

  static Hours parse(String text) {
    String plain = text.replaceAll("\\h+", " ").strip().replaceAll(" ?\\p{Pd} ?", "-");
    Matcher parts = FORM.matcher(plain);
    if (!parts.matches()) {
      throw Problem.badRequest("\"%s\" is not days, times and a zone".formatted(text), EXAMPLE);
    }
    int from = minutes(parts.group(2), parts.group(3));
    int to = minutes(parts.group(4), parts.group(5));
    if (from == to || from == DAY) {
      throw Problem.badRequest(
          "the hours could mean no time or a whole day", "write 00:00-24:00 for a whole day");
    }
    return new Hours(days(parts.group(1)), from, to == 0 ? DAY : to, zone(parts.group(6)));
  }

  boolean contains(Instant time) {
    ZonedDateTime local = time.atZone(zone);
    int minute = local.getHour() * 60 + local.getMinute();
    if (from < to) {
      return days.contains(local.getDayOfWeek()) && from <= minute && minute < to;
    }
    return minute < to
        ? days.contains(local.getDayOfWeek().minus(1))
        : from <= minute && days.contains(local.getDayOfWeek());
  }

  /** What the zone's clocks show, such as "Sat 21:14". */
  String clockAt(Instant time) {
    ZonedDateTime local = time.atZone(zone);
    return name(local.getDayOfWeek()) + " " + clock(local.getHour() * 60 + local.getMinute());
  }

  private static int minutes(String hour, String minute) {
    int minutes = Integer.parseInt(hour) * 60 + Integer.parseInt(minute);
    if (minutes > DAY || Integer.parseInt(minute) > 59) {
      throw Problem.badRequest(
          "%s:%s is not a time of day".formatted(hour, minute), "give one from 00:00 to 24:00");
    }
    return minutes;
  }

  private static Set<DayOfWeek> days(String text) {
    var days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : text.split("[, ]", -1)) {
      if (range.isEmpty()) {
        continue;
      }
      String[] ends = range.split("-", 2);
      DayOfWeek last = day(ends[ends.length - 1]);
      for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days.isEmpty() ? EnumSet.allOf(DayOfWeek.class) : days;
  }

  private static DayOfWeek day(String text) {
    return Stream.of(DayOfWeek.values())
        .filter(it -> text.length() >= 3 && it.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() ->
            Problem.badRequest(
                "\"%s\" is not a day".formatted(text), "use Mon, Tue, Wed, Thu, Fri, Sat or Sun"));
  }

  private static ZoneId zone(@Nullable String text) {
    if (text == null) {
      throw Problem.badRequest("the hours have no time zone", EXAMPLE + ", or with UTC");
    }
    return ZoneId.getAvailableZoneIds().stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(() ->
            Problem.badRequest(
                "\"%s\" is not a time zone".formatted(text),
                "name one such as Europe/Prague, America/New_York or UTC"));
  }

  private static String name(DayOfWeek day) {
    return day.name().charAt(0) + day.name().substring(1, 3).toLowerCase(Locale.ROOT);
  }

  private static String clock(int minutes) {
    return String.format(Locale.ROOT, "%02d:%02d", minutes / 60, minutes % 60);
  }

  @Override
  public String toString() {
    var ranges = new ArrayList<String>();
    DayOfWeek first = null;
    for (DayOfWeek day : DayOfWeek.values()) {
      if (first == null && days.contains(day)) {
        first = day;
      }
      if (first != null && (day == DayOfWeek.SUNDAY || !days.contains(day.plus(1)))) {
        ranges.add(first == day ? name(day) : name(first) + "-" + name(day));
        first = null;
      }
    }
    return "%s %s-%s %s".formatted(String.join(",", ranges), clock(from), clock(to), zone);
  }
}
