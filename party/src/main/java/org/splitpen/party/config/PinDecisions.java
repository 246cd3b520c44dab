package org.splitpen.party.config;

import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.config.ConfigItem;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.party.committees.CommitteePins;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.peers.Peer;

/** The peers and committees of a file. None replaces one that is pinned here. */
final class PinDecisions {
  private PinDecisions() {}

  /** A peer that was pinned without a certificate could never be used, so none is. */
  static Decision peer(Tables tables, ConfigFile.PeerEntry entry) {
    var about =
        new Decision.About(ConfigItem.Kind.PEER, entry.name(), entry.identity().fingerprint());
    if (tables.peers().find(about.id()).filter(Peer::pinned).isPresent()) {
      return about.unchanged(null);
    }
    return about.skip(
        tables.peers().named(entry.name()).isPresent()
            ? "another machine has its place here"
            : "only splitpen %s pins a peer".formatted(isFellow(entry) ? "holder add" : "pair"));
  }

  private static boolean isFellow(ConfigFile.PeerEntry entry) {
    return entry.url() == null && entry.identity().kind().equals(PartyRole.COSIGNER.toString());
  }

  static Decision committee(
      Tables tables, ConfigFile.CommitteeEntry entry, Committee committee, Event event) {
    var about = new Decision.About(ConfigItem.Kind.COMMITTEE, entry.name(), committee.id());
    Optional<PinnedCommittee> known = tables.committees().find(committee.id());
    if (known.isPresent()) {
      return known.get().hash().equals(committee.hash())
          ? about.unchanged(null)
          : about.skip(
              "another edition of it, epoch %d, is pinned here; splitpen committee add changes that"
                  .formatted(known.get().epoch()));
    }
    if (tables.committees().named(entry.name()).isPresent()) {
      return about.skip("this party has another committee by that name");
    }
    return about.add(
        entry.own() ? null : "for peers' shares only",
        later -> {
          CommitteePins.pin(later, committee, entry.name(), entry.own());
          later
              .audit()
              .append(
                  event
                      .action("committee.add")
                      .detail(
                          "%s, epoch %d, with the hash %s%s"
                              .formatted(
                                  entry.name(),
                                  committee.epoch(),
                                  committee.hash(),
                                  entry.own() ? "" : ", for peers' shares only")));
        });
  }
}
