package org.splitpen.api.enrolment;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Role;

/**
 * A client, as its party knows it.
 *
 * @param id the fingerprint of its key
 * @param state active, locked (by wrong PINs, or until a carried-over client is given one), ended,
 *     revoked or trusted
 */
public record ClientView(
    String id,
    String name,
    Role role,
    String state,
    boolean hasPin,
    Instant enrolled,
    @Nullable Instant until,
    List<Grant> grants) {

  /** The state, at a cosigner, of a coordinator's client that {@code client trust} has pinned. */
  public static final String TRUSTED = "trusted";

  /** A key that a signer may use, by id and by name. */
  public record Grant(String key, String keyName, boolean certs) {}
}
