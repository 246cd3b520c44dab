package org.splitpen.e2e.faults;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;

/** Backs databases up and restores them, and remembers what each restore has lost. */
final class Backups {
  private final Map<PartyRole, List<Spend>> lostSpends = new EnumMap<>(PartyRole.class);
  private final Map<PartyRole, Set<String>> lostKeys = new EnumMap<>(PartyRole.class);
  private final Map<PartyRole, Long> before = new EnumMap<>(PartyRole.class);
  private final Keys keys;

  Backups(Keys keys) {
    this.keys = keys;
    for (PartyRole role : PartyRole.values()) {
      lostSpends.put(role, new ArrayList<>());
      lostKeys.put(role, new HashSet<>());
    }
  }

  void make(Party party) {
    long position = lastPosition(party);
    party.storage.backUp();
    synchronized (this) {
      before.put(party.role, position);
    }
  }

  /** The party must be stopped, or it could record more once its records are read. */
  synchronized void restore(Party party) {
    long position = before.get(party.role);
    var spends = new ArrayList<>(Spend.after(position, party.storage));
    party.storage.restore();
    // One by one, so that a record which was there twice still is.
    Spend.after(position, party.storage).forEach(spends::remove);
    lostSpends.get(party.role).addAll(spends);

    var names = new HashSet<>(keys.ordered());
    party.storage.list("select name from signing_key where enabled").forEach(names::remove);
    names.remove(keys.stopped().name());
    lostKeys.get(party.role).addAll(names);
  }

  /** All that the party has ever recorded: in its database now, or before a restore. */
  synchronized List<Spend> spendsOf(Party party) {
    return Stream.concat(
            lostSpends.get(party.role).stream(), Spend.after(0, party.storage).stream())
        .toList();
  }

  /** Such a key comes back from the other party disabled, for whoever restored to enable. */
  synchronized boolean hasLost(Party party, String keyName) {
    return lostKeys.get(party.role).contains(keyName);
  }

  synchronized void enabled(Party party, String keyName) {
    lostKeys.get(party.role).remove(keyName);
  }

  private static long lastPosition(Party party) {
    return Long.parseLong(party.storage.list("select max(position) from audit_record").getFirst());
  }
}
