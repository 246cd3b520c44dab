package org.splitpen.api.policy;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy's rules, each in its one clean spelling. One that is absent allows everything. */
public record PolicyView(
    @Nullable String rate,
    @Nullable List<String> clients,
    @Nullable List<String> hours,
    @Nullable Instant expires,
    @Nullable Approvals approvals) {

  public static final PolicyView NONE = new PolicyView(null, null, null, null, null);

  /** So many of these approvers must agree. */
  public record Approvals(int need, List<String> from) {}
}
