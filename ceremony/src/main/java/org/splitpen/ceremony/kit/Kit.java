package org.splitpen.ceremony.kit;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.turn.Progress;
import org.splitpen.recovery.backup.Label;

/** A kit whose list is signed. Its keys are read and checked one at a time. */
public final class Kit {
  private final KitFiles files;
  private final KitList list;
  private final List<Committee> committees;

  /** Of each key's file as it was first read, so that what is used is what was hashed. */
  private final Map<String, String> digests = new ConcurrentHashMap<>();

  private Kit(KitFiles files) {
    this.files = files;
    this.list = files.readList();
    var listed = list.committees().stream().map(files::readCommittee).toList();
    // An export that was cut short may have moved keys to a committee that its list does not have
    // yet.
    var unlisted =
        files
            .otherCommittees(list.committees())
            .filter(it -> listed.stream().noneMatch(other -> other.id().equals(it.id())));
    this.committees = Stream.concat(listed.stream(), unlisted).toList();
  }

  public static Kit open(Path folder) {
    return new Kit(new KitFiles(folder));
  }

  public Identity exporter() {
    return list.exporter();
  }

  public Instant exported() {
    return list.exported();
  }

  public List<Committee> committees() {
    return committees;
  }

  public List<KitList.Entry> entries() {
    return List.copyOf(list.keys());
  }

  public KitKey key(KitList.Entry entry) {
    return checked(read(entry), entry, files.key(entry), committees);
  }

  /** One key is in memory at a time. */
  public void eachKey(String work, Progress progress, Consumer<KitKey> action) {
    List<KitList.Entry> entries = entries();
    for (int i = 0; i < entries.size(); i++) {
      action.accept(key(entries.get(i)));
      progress.progress(work, i + 1, entries.size());
    }
  }

  /** The committee that can open a backup of one of this kit's keys. */
  public Committee committeeOf(Label label) {
    return committeeOf(label, committees).orElseThrow();
  }

  /** Covers the list, the file of every key, and the committees. */
  public String hash() {
    var hash = Fingerprint.sha256();
    hash.update(list.statement());
    list.keys().forEach(entry -> hash.update(Fingerprint.sha256().digest(read(entry))));
    committees.stream()
        .skip(list.committees().size())
        .forEach(it -> hash.update(HexFormat.of().parseHex(it.hash())));
    return HexFormat.of().formatHex(hash.digest());
  }

  /** Copies the kit, and nothing else that lies in its folder. */
  public void copyTo(Path folder) {
    KitWriter.copy(list, committees, this::read, new KitFiles(folder));
  }

  /** Refuses this kit if a party has since refreshed one of its keys. */
  public void requireNotOlderThan(List<KeyView> keys) {
    var current = new HashMap<String, KeyView>();
    keys.forEach(key -> current.put(key.id(), key));
    for (KitList.Entry entry : list.keys()) {
      KeyView key = current.get(entry.id());
      if (key != null && key.epoch() > entry.epoch() && key.epoch() > key(entry).run().epoch()) {
        throw new Problem(
            ProblemType.STALE_KIT,
            "the kit is stale: it has the key %s at epoch %d, and the surviving party is at epoch %d"
                .formatted(key.name(), entry.epoch(), key.epoch()),
            "export a new kit at that party, with splitpen kit export --out KIT");
      }
    }
  }

  static KitKey checked(
      byte[] content, KitList.Entry entry, Path file, List<Committee> committees) {
    KitKey key = KitKey.decode(content, entry, file);
    if (key.labels().stream().anyMatch(label -> committeeOf(label, committees).isEmpty())) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "the kit is incomplete: it lacks a committee that the key %s is backed up to"
              .formatted(key.name()),
          "run splitpen committee add at the party, and export the kit again");
    }
    return key;
  }

  private static Optional<Committee> committeeOf(Label label, List<Committee> committees) {
    return committees.stream()
        .filter(it ->
            it.on(label.curve())
                .filter(key -> key.publicKey().equals(label.recoveryKey()))
                .isPresent())
        .findFirst();
  }

  private byte[] read(KitList.Entry entry) {
    byte[] content = files.readKey(entry);
    String digest = Fingerprint.of(content);
    if (!digests.computeIfAbsent(entry.id(), _ -> digest).equals(digest)) {
      throw new Problem(
          ProblemType.BAD_FILE,
          files.key(entry) + " changed while the kit was being read",
          "work on a copy of the kit");
    }
    return content;
  }
}
