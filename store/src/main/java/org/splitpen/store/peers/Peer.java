package org.splitpen.store.peers;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.profile.Profile;

/**
 * Another party.
 *
 * @param urls where a cosigner's replicas are; a coordinator has none
 * @param certificate what a cosigner issued to this coordinator
 * @param pinned false once it has been revoked or replaced, or while only a kit has told of it
 * @param successor the machine to which its shares were restored
 * @param adminResets how often it has said that {@code admin-reset} ran there
 */
public record Peer(
    String fingerprint,
    String name,
    PartyRole role,
    List<String> urls,
    @Nullable String certificate,
    boolean pinned,
    @Nullable String successor,
    int faults,
    @Nullable Instant lastFault,
    int adminResets) {

  /** The first of {@link #urls}. */
  public @Nullable String url() {
    return urls.isEmpty() ? null : urls.getFirst();
  }

  /** At a cosigner, another cosigner: the two hear of each other only through a coordinator. */
  public boolean isFellow() {
    return pinned && role == PartyRole.COSIGNER && urls.isEmpty();
  }

  public boolean isRefused() {
    return faults >= Limits.PEER_FAULTS;
  }

  /** As messages name it. */
  public String describe() {
    return Profile.describe(role(), name);
  }
}
