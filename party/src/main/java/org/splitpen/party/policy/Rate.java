package org.splitpen.party.policy;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitpen.api.Problem;

/** At most {@code count} signatures in any stretch of one {@code unit}. */
record Rate(int count, Unit unit) {
  private static final int HIGHEST = 1_000_000;
  private static final Pattern FORM = Pattern.compile("([0-9]{1,9})\\h*(?:/|per\\h)\\h*([a-z]+)");

  @SuppressWarnings("ImmutableEnumChecker")
  enum Unit {
    S(Duration.ofSeconds(1), "s|secs?|seconds?"),
    MIN(Duration.ofMinutes(1), "m|mins?|minutes?"),
    H(Duration.ofHours(1), "h|hrs?|hours?"),
    DAY(Duration.ofDays(1), "d|days?");

    private final Duration length;
    private final String spellings;

    Unit(Duration length, String spellings) {
      this.length = length;
      this.spellings = spellings;
    }
  }

  static Rate parse(String text) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    Unit unit =
        Stream.of(Unit.values())
            .filter(it -> parts.matches() && parts.group(2).matches(it.spellings))
            .findFirst()
            .orElseThrow(() ->
                Problem.badRequest(
                    "\"%s\" is not a rate".formatted(text),
                    "write a whole number in plain digits per s, min, h or day, such as 100/min"));
    int count = Integer.parseInt(parts.group(1));
    if (count < 1 || count > HIGHEST) {
      throw Problem.badRequest(
          "a rate counts from 1 to %d signatures".formatted(HIGHEST),
          "for more, use a shorter unit; for none, run splitpen key disable");
    }
    return new Rate(count, unit);
  }

  Duration period() {
    return unit.length;
  }

  @Override
  public String toString() {
    return count + "/" + unit.name().toLowerCase(Locale.ROOT);
  }
}
