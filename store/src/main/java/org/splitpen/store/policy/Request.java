package org.splitpen.store.policy;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request for approval: of a digest, or else of a window with its seconds and reason.
 *
 * @param approved enough approvers once agreed, which set {@code expires} anew
 */
public record Request(
    String id,
    String keyId,
    String clientId,
    String client,
    @Nullable String digest,
    @Nullable Integer seconds,
    @Nullable String reason,
    int count,
    int used,
    Instant opened,
    Instant expires,
    boolean approved,
    @Nullable String deniedBy) {

  public boolean isWindow() {
    return digest == null;
  }
}
