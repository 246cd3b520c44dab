package org.splitpen.e2e.faults;

import java.util.concurrent.ThreadLocalRandom;

/** What a run is to do. Each part can be set by a property, {@code splitpen.faults.PART}. */
record Plan(long seed, Layout layout, int faults, int signatures) {
  private static final String PREFIX = "splitpen.faults.";

  static Plan of(long seed, String layout, int faults, int signatures) {
    return new Plan(
        Long.getLong(PREFIX + "seed", seed),
        Layout.parse(System.getProperty(PREFIX + "layout", layout)),
        Integer.getInteger(PREFIX + "faults", faults),
        Integer.getInteger(PREFIX + "signatures", signatures));
  }

  static long anySeed() {
    return ThreadLocalRandom.current().nextInt(1_000_000);
  }

  @Override
  public String toString() {
    return "-D%1$sseed=%2$d -D%1$slayout=%3$s -D%1$sfaults=%4$d -D%1$ssignatures=%5$d"
        .formatted(PREFIX, seed, layout, faults, signatures);
  }
}
