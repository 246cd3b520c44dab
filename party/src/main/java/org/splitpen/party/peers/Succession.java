package org.splitpen.party.peers;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.peers.Peer;

/** What {@code --replace} does at a survivor: a new machine takes a lost holder's place. */
public final class Succession {
  private Succession() {}

  /** The peers other than {@code newcomer} whose places in some key have not been taken. */
  public static List<Peer> holders(Tables tables, PartyRole role, String newcomer) {
    return tables.peers().all().stream()
        .filter(peer -> peer.role() == role && !peer.fingerprint().equals(newcomer))
        .filter(peer -> !tables.keys().heldBy(peer.fingerprint()).isEmpty())
        .toList();
  }

  /**
   * The holder that an administrator means by a name or a fingerprint. A kit gives only the names
   * that holders chose for themselves, so a survivor that pairs again must not be taken for a
   * namesake's successor.
   */
  public static Optional<Peer> lost(Tables tables, PartyRole role, String name, String newcomer) {
    List<Peer> meant =
        holders(tables, role, newcomer).stream().filter(peer -> goesBy(peer, name)).toList();
    Optional<Peer> pinned = meant.stream().filter(Peer::pinned).findFirst();
    if (pinned.isPresent() || !tables.keys().heldBy(newcomer).isEmpty()) {
      return pinned;
    }
    if (meant.size() > 1) {
      throw new Problem(
          ProblemType.UNKNOWN_PEER,
          "several holders are named %s".formatted(name),
          "give the lost one's fingerprint as the name: "
              + meant.stream().map(Peer::fingerprint).collect(Collectors.joining(", ")));
    }
    return meant.stream().findFirst();
  }

  /** Whether {@code newcomer} has taken the place of a holder that went by this name. */
  public static boolean hasReplaced(Tables tables, String newcomer, String name) {
    return tables.peers().all().stream()
        .anyMatch(peer -> goesBy(peer, name) && newcomer.equals(peer.successor()));
  }

  private static boolean goesBy(Peer peer, String name) {
    return peer.name().equals(name) || peer.fingerprint().equals(name);
  }

  /** A mistyped name would enrol the new coordinator beside the lost one, with none of its keys. */
  public static void requireNamed(Tables tables, String name) {
    List<Peer> holders = holders(tables, PartyRole.COORDINATOR, "");
    if (!holders.isEmpty()
        && holders.stream().noneMatch(peer -> goesBy(peer, name))
        && tables.clients().named(name).isEmpty()) {
      throw new Problem(
          ProblemType.UNKNOWN_PEER,
          "there is no coordinator named %s to replace".formatted(name),
          "invite it under the lost one's name: "
              + holders.stream().map(Peer::name).collect(Collectors.joining(", ")));
    }
  }

  public static void replace(Tables tables, Peer lost, String newcomer, Event cause) {
    List<Key> keys = tables.keys().heldBy(lost.fingerprint());
    if (keys.stream().anyMatch(key -> key.holders().contains(newcomer))) {
      throw new Problem(
          ProblemType.UNPINNED_HOLDER,
          "the new machine already holds another share of a key of " + lost.describe(),
          "two shares make the key: restore to a machine with another administrator");
    }
    tables.peers().setSuccessor(lost.fingerprint(), newcomer);
    tables.keys().replaceHolder(lost.fingerprint(), newcomer);
    tables.runs().abortAllWith(lost.fingerprint());
    tables
        .audit()
        .append(
            cause
                .action("peer.replace")
                .detail(
                    "%s, with the key %s, gives way to %s in %d keys"
                        .formatted(lost.name(), lost.fingerprint(), newcomer, keys.size())));
  }
}
