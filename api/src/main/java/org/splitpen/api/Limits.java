package org.splitpen.api;

import java.time.Duration;

/** The stated limits. Past one, a request gets a quick refusal that names it. */
public final class Limits {
  public static final int REQUEST_BYTES = 1 << 20;
  public static final int DIGEST_BYTES = 128;
  public static final int NAME_BYTES = 128;
  public static final int PIN_BYTES = 255;
  public static final int WRONG_PINS = 10;
  public static final int WRONG_PINS_A_DAY = 100;
  public static final int PEER_FAULTS = 8;
  public static final int REPLICAS = 8;
  public static final int AUDIT_PAGE = 1000;
  public static final int CHAIN_CERTIFICATES = 16;
  public static final int CHAIN_BYTES = 128 << 10;
  public static final int POLICY_BYTES = 64 << 10;
  public static final int WAITING_REQUESTS = 64;
  public static final int WINDOW_SIGNATURES = 10_000;
  public static final int REASON_BYTES = 500;
  public static final Duration WINDOW = Duration.ofHours(24);
  public static final Duration WINDOW_WAIT = Duration.ofHours(24);
  public static final Duration APPROVAL_DEADLINE = Duration.ofMinutes(5);
  public static final Duration CLOCK_SKEW = Duration.ofMinutes(5);
  public static final Duration DELETION_WAIT = Duration.ofDays(7);
  public static final Duration BLIND_REQUEST = Duration.ofSeconds(10);
  public static final Duration SIGNATURE_DEADLINE = Duration.ofSeconds(5);

  private Limits() {}
}
