package org.splitpen.api.keys;

import org.jspecify.annotations.Nullable;

/**
 * An order to refresh a key.
 *
 * @param committee the name of the committee to move its backups to; they stay, unless given
 * @param protocol its protocol's successor, to move it there
 * @param occasion the same random id for keys that are refreshed together, which then share primes
 */
public record Refresh(
    @Nullable String committee, @Nullable String protocol, @Nullable String occasion) {
  public Refresh(@Nullable String committee) {
    this(committee, null, null);
  }
}
