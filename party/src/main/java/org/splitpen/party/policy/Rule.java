package org.splitpen.party.policy;

import java.util.Locale;

/** The fields of a policy. A refusal names one. */
public enum Rule {
  RATE,
  CLIENTS,
  HOURS,
  EXPIRES,
  APPROVALS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
