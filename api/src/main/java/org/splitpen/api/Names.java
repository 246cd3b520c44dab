package org.splitpen.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The rule for what people name: keys, clients and parties. */
public final class Names {
  // Controls, line separators, lone surrogates, and the marks that reorder text on a screen.
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");
  private static final int LONGEST_LINE = 2000;

  private Names() {}

  /** Returns {@code name} if it can be {@code what}, such as "a key's name". */
  public static String checked(String what, String name) {
    return checked(what, name, Limits.NAME_BYTES);
  }

  /** The same for any line of text, which may have {@code limit} bytes. */
  public static String checked(String what, String name, int limit) {
    if (name.isBlank()) {
      throw Problem.badRequest(what + " is empty", "give one");
    }
    int bytes = name.getBytes(UTF_8).length;
    if (bytes > limit) {
      throw Problem.badRequest(
          "%s has %d bytes, and the limit is %d".formatted(what, bytes, limit),
          "choose a shorter one");
    }
    if (UNPRINTABLE.matcher(name).find()) {
      throw Problem.badRequest(what + " has a control character", "choose one without");
    }
    return name;
  }

  /** The text in pieces that {@link #printable} does not cut. */
  public static List<String> inLines(String text) {
    return Pattern.compile("(?s).{1,%d}".formatted(LONGEST_LINE / 2))
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Somebody else's text, made fit for one line of a log or a terminal. */
  public static String printable(String text) {
    String cut = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) : text;
    return UNPRINTABLE.matcher(cut).replaceAll("?");
  }
}
