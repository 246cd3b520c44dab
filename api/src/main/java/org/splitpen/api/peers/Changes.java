package org.splitpen.api.peers;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.cards.Cards;

/**
 * What the parties tell each other every few seconds.
 *
 * @param adminResets how often {@code admin-reset} has run at the sender
 * @param pending from a cosigner: its PREPARED, in Base64, for each run that is still undecided
 * @param committees from a cosigner: those that its administrator has added
 * @param keysHash from a cosigner: names its list of keys; from a coordinator: the list it last got
 * @param keys from a cosigner: the keys that the two share, unless the coordinator has that list
 * @param deleted with {@code keys}: the ids of those whose shares the cosigner has destroyed
 * @param only from a coordinator: the one key that it asks about, so that this costs the same
 *     however many there are
 * @param cards from a cosigner that is asked about all keys: every card that it has enrolled for
 *     them
 */
public record Changes(
    String version,
    int adminResets,
    List<String> pending,
    List<AddedCommittee> committees,
    @Nullable String keysHash,
    @Nullable List<HeldKey> keys,
    @Nullable List<String> deleted,
    @Nullable String only,
    @Nullable List<Cards.News> cards) {
  /**
   * Where a key stands at the cosigner; {@code chain} is the hash of its copy of the certificates.
   * {@code arrived} is there if the key is new to it, and waits to be enabled, and {@code material}
   * if it has some for this run.
   */
  public record HeldKey(
      String id,
      int epoch,
      int attempt,
      boolean enabled,
      boolean backedUp,
      boolean needsApproval,
      @Nullable String chain,
      @Nullable Boolean arrived,
      @Nullable Boolean material) {}

  /** A committee at the cosigner, and whether it backs its own shares up to it. */
  public record AddedCommittee(String id, boolean own) {}
}
