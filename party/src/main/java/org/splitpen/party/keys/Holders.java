package org.splitpen.party.keys;

import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Identity;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;

/** The holders that a run names, as this party knows them within one read or transaction. */
public record Holders(Store store, Tables tables) {
  /** Fingerprints in order of index, as the run has them. */
  public static List<String> namedIn(Proposal proposal) {
    return proposal.holders().stream().map(Holder::fingerprint).toList();
  }

  /** The same, with each holder that has been replaced since giving way to its successor. */
  public List<String> now(Proposal proposal) {
    return namedIn(proposal).stream().map(tables.peers()::successorOf).toList();
  }

  public int ownIndex(Proposal proposal) {
    return ownIndex(now(proposal));
  }

  public int ownIndex(List<String> holders) {
    int index = holders.indexOf(store.identity().fingerprint()) + 1;
    if (index == 0) {
      throw new Problem(
          ProblemType.UNPINNED_HOLDER, "this party is not a holder of the key", "pair again");
    }
    return index;
  }

  public Identity identityOf(String fingerprint) {
    return fingerprint.equals(store.identity().fingerprint())
        ? store.identity()
        : tables.peers().identityOf(fingerprint);
  }

  public List<Holder> of(List<String> fingerprints) {
    return IntStream.range(0, fingerprints.size())
        .mapToObj(i -> new Holder(i + 1, identityOf(fingerprints.get(i)).key().getEncoded()))
        .toList();
  }

  /** At a cosigner the coordinator, and at a coordinator the first cosigner. */
  String peerIn(Proposal proposal) {
    return now(proposal).get(ownIndex(proposal) == Holder.COORDINATOR ? 1 : 0);
  }

  // Otherwise a coordinator could be two holders, and have the key to itself.
  void requirePinned(List<String> holders) {
    int self = ownIndex(holders);
    for (int index = 1; index <= holders.size(); index++) {
      PartyRole role = index == Holder.COORDINATOR ? PartyRole.COORDINATOR : PartyRole.COSIGNER;
      String fingerprint = holders.get(index - 1);
      boolean known =
          index == self
              ? role == store.config().role()
              : tables
                  .peers()
                  .find(fingerprint)
                  .filter(it -> it.pinned() && it.role() == role)
                  .isPresent();
      if (!known) {
        throw new Problem(
            ProblemType.UNPINNED_HOLDER,
            "holder %d (%s) is not pinned here as a %s".formatted(index, fingerprint, role),
            index == Holder.COORDINATOR || self == Holder.COORDINATOR
                ? "pair the coordinator with each of the key's cosigners"
                : "that cosigner's administrator gives this one its identity.json, for splitpen holder add");
      }
    }
  }
}
