package org.splitpen.party.kits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.kit.KeyFile;
import org.splitpen.party.keys.Holders;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** What this party can put in a kit. */
@Component
final class KitSource {
  private final Store store;

  KitSource(Store store) {
    this.store = store;
  }

  List<KitList.Entry> entries() {
    return store.read(tables -> {
      var entries = new ArrayList<KitList.Entry>();
      for (Key key : tables.keys().all()) {
        runOf(tables, key)
            .ifPresent(run ->
                entries.add(
                    new KitList.Entry(
                        key.id(),
                        key.name(),
                        key.ckaId(),
                        run.epoch(),
                        run.attempt(),
                        tables.backups().recoveryKeysOf(run).isEmpty() ? Boolean.FALSE : null)));
      }
      return entries;
    });
  }

  KitContents contents() {
    List<KitList.Entry> entries = entries();
    Set<String> listed = entries.stream().map(KitList.Entry::id).collect(Collectors.toSet());
    var committees = new TreeMap<String, String>();
    List<Key> keys =
        store.read(tables -> {
          tables
              .committees()
              .all()
              .forEach(it ->
                  committees.put(
                      it.hash(), new String(tables.committees().document(it.id()), UTF_8)));
          return tables.keys().all();
        });
    return new KitContents(
        KitList.signed(
            store.identity(), List.copyOf(committees.keySet()), entries, store.identityKey()),
        List.copyOf(committees.values()),
        keys.stream().filter(key -> !listed.contains(key.id())).map(Key::name).toList(),
        store.read(tables -> tables.deletions().gone()));
  }

  KeyFile keyFile(String id) {
    return store.read(tables -> {
      Key key = KeyAccess.existing(tables, id);
      Run run =
          runOf(tables, key)
              .orElseThrow(() ->
                  new Problem(
                      ProblemType.UNKNOWN_KEY,
                      "the key %s has no backup".formatted(key.name()),
                      "see splitpen status"));
      Commit commit = Stored.commit(tables, run).orElseThrow();
      var holders = new Holders(store, tables);
      return KeyFile.of(
              commit,
              key.ckaId(),
              Holders.namedIn(commit.proposal()).stream().map(holders::identityOf).toList(),
              tables.backups().of(run))
          .with(tables.chains().of(id).map(CertificateView::chain).orElse(null));
    });
  }

  static void markExported(Tables tables, List<KitList.Entry> entries) {
    entries.stream()
        .filter(it -> !it.lacksBackups())
        .forEach(it -> tables.keys().markExported(new Run(it.id(), it.epoch(), it.attempt())));
  }

  /**
   * The newest run that is decided, since a cosigner may have switched to it, if a kit can hold it.
   */
  private static Optional<Run> runOf(Tables tables, Key key) {
    return tables
        .runs()
        .newestCommitted(key.id())
        .filter(run -> {
          List<String> recoveryKeys = tables.backups().recoveryKeysOf(run);
          // Even without backups, its public data lets two holders repair a third.
          return (!recoveryKeys.isEmpty() || key.cosigners().size() > 1)
              && recoveryKeys.stream()
                  .allMatch(it -> tables.committees().withKey(key.curve(), it).isPresent());
        });
  }
}
