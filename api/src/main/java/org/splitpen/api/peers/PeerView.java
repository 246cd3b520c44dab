package org.splitpen.api.peers;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;

/**
 * The other party, as this one knows it.
 *
 * @param url a cosigner's address; a coordinator has none, since only it opens connections
 * @param replicas each of a cosigner's addresses, if it has several
 * @param reachable it answers now, or (a coordinator) it called in the last 15 seconds
 * @param trouble why it is not reachable
 * @param refused it made too many faults, and is refused until an administrator clears them
 */
public record PeerView(
    String name,
    PartyRole role,
    String fingerprint,
    @Nullable String url,
    @Nullable List<Replica> replicas,
    boolean reachable,
    @Nullable String trouble,
    int faults,
    boolean refused) {

  /** {@code trouble} is why it does not answer, if it does not. */
  public record Replica(String url, @Nullable String trouble) {}

  /** At a cosigner, another cosigner. */
  @JsonIgnore
  public boolean isFellow() {
    return role == PartyRole.COSIGNER && url == null;
  }
}
