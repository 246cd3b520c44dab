package org.splitpen.ceremony.party;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.kit.KitKey;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Runs;
import org.splitpen.store.sealing.Run;

/** One key's way from a kit into a new machine, which takes no trust along with it. */
record RestoredKey(Store store, KitKey key, int holder) {
  void install(SecretScalar share) {
    key.commit().checkShare(holder, share);
    if (store.read(this::isWanted)) {
      byte[] sealed = share.exportTo(bytes -> store.shares().sealRestored(key.run(), bytes));
      store.write(tables -> isWanted(tables) && add(tables, sealed));
    }
  }

  private boolean isWanted(Tables tables) {
    String self = store.identity().fingerprint();
    Optional<Key> held = tables.keys().find(key.run().key());
    boolean holdsAnother =
        Stream.concat(Stream.of(named()), held.map(Key::holders).stream())
            .anyMatch(holders -> holders.contains(self) && holders.indexOf(self) != holder - 1);
    if (holdsAnother || !lost().kind().equals(store.identity().kind())) {
      throw new Problem(
          ProblemType.UNPINNED_HOLDER,
          "this machine is no new %s, or it holds another share of the key %s"
              .formatted(lost().kind(), key.name()),
          "restore to a new %s, with another administrator than the surviving party's"
              .formatted(lost().kind()));
    }
    if (tables
        .keys()
        .named(key.name())
        .filter(it -> !it.id().equals(key.run().key()))
        .isPresent()) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "this machine already has another key named " + key.name(),
          "restore to a machine that is newly initialised");
    }
    return held.map(it -> key.run().isAbove(it.run())).orElse(true);
  }

  private boolean add(Tables tables, byte[] sealed) {
    Run run = key.run();
    Proposal proposal = key.commit().proposal();
    key.identities().forEach(tables.peers()::remember);
    tables.peers().setSuccessor(lost().fingerprint(), store.identity().fingerprint());
    List<String> holders = named().stream().map(tables.peers()::successorOf).toList();
    tables.runs().join(run, key.name(), holders.get(holder == Holder.COORDINATOR ? 1 : 0));
    tables.runs().setState(run, Runs.State.TAKEN);
    tables.runs().setCommit(run, key.commit().encode());
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    tables
        .keys()
        .put(
            new Key(
                run,
                key.name(),
                proposal.curve().id(),
                proposal.protocol(),
                HexFormat.of().formatHex(key.commit().publicKey().encode()),
                proposal.ckaId(),
                proposal.imported(),
                holders,
                false,
                now,
                null,
                new Key.Sharing(now, List.of(), true, true)),
            sealed);
    tables.deletions().forget(run.key());
    // A kit does not know what has happened to the key since.
    tables.protocolStates().drop(run.key());
    key.chain().ifPresent(chain -> tables.chains().put(run.key(), chain));
    tables.backups().dropBelow(run);
    tables
        .backups()
        .keep(
            run,
            key.labels().stream()
                .map(label -> HexFormat.of().formatHex(label.recoveryKey().encode()))
                .toList(),
            key.labels().stream().map(label -> key.backup(label.holder())).toList());
    tables
        .audit()
        .append(
            Event.of(Event.PARTY, "key.restore")
                .key(run.key(), key.name())
                .detail(
                    "epoch %d, in place of %s with the key %s"
                        .formatted(run.epoch(), lost().name(), lost().fingerprint())));
    return true;
  }

  private Identity lost() {
    return key.identities().get(holder - 1);
  }

  private List<String> named() {
    return key.identities().stream().map(Identity::fingerprint).toList();
  }
}
