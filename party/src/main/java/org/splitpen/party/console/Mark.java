package org.splitpen.party.console;

import java.util.Locale;

/** A state in a few words. Its tone is only its colour and sign: the words say it all. */
record Mark(Tone tone, String words) {
  enum Tone {
    GOOD,
    PLAIN,
    WARN,
    BAD;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Mark good(String words) {
    return new Mark(Tone.GOOD, words);
  }

  static Mark plain(String words) {
    return new Mark(Tone.PLAIN, words);
  }

  static Mark warn(String words) {
    return new Mark(Tone.WARN, words);
  }

  static Mark bad(String words) {
    return new Mark(Tone.BAD, words);
  }
}
