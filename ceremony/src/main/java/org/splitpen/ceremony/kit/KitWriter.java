package org.splitpen.ceremony.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.kits.KitContents;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.store.sealing.Run;

/** Writes a kit so that the folder is a whole kit at every moment, and never goes back. */
public final class KitWriter {
  private final KitFiles files;
  private final KitList list;
  private final List<Committee> committees;
  private final Set<String> deleted;

  public KitWriter(Path folder, KitContents contents) {
    String origin = "the party's answer";
    this.files = new KitFiles(folder);
    this.deleted = new HashSet<>(contents.deleted());
    this.list = contents.list().verified(origin);
    list.keys().forEach(entry -> deleted.remove(entry.id()));
    this.committees =
        contents.committees().stream()
            .map(text -> Committee.decode(text.getBytes(UTF_8), origin))
            .toList();
  }

  /** Writes every key's file. */
  public void export(Function<KitList.Entry, byte[]> source) {
    write(source, _ -> true);
  }

  /**
   * Writes the files of the keys that are new or have a later run, and of those with other changes.
   */
  public void update(Function<KitList.Entry, byte[]> source, Predicate<String> changed) {
    write(source, changed);
  }

  private void write(Function<KitList.Entry, byte[]> source, Predicate<String> changed) {
    Optional<KitList> old =
        Optional.of(files).filter(it -> Files.exists(it.list())).map(KitFiles::readList);
    List<KitList.Entry> before = old.map(KitList::keys).orElse(List.of());
    requireNothingLost(before);
    Set<KitList.Entry> listed = Set.copyOf(before);
    writeCommittees(committees, files);
    for (KitList.Entry entry : list.keys()) {
      if (changed.test(entry.id()) || !listed.contains(entry) || !Files.exists(files.key(entry))) {
        byte[] content = source.apply(entry);
        Kit.checked(content, entry, files.key(entry), committees);
        SafeFiles.writePublic(files.key(entry), content);
      }
    }
    SafeFiles.writePublic(files.list(), KitList.FORMAT.encode(list));
    old.stream()
        .flatMap(it -> it.committees().stream())
        .filter(hash -> !list.committees().contains(hash))
        .map(files::committee)
        .forEach(KitFiles::delete);
    // Listed before or not, since a crash may have come just after the list.
    deleted.stream()
        .filter(id -> id.matches("[0-9a-f]+"))
        .map(files::key)
        .forEach(KitFiles::delete);
  }

  static void copy(
      KitList list,
      List<Committee> committees,
      Function<KitList.Entry, byte[]> source,
      KitFiles to) {
    writeCommittees(committees, to);
    list.keys().forEach(entry -> SafeFiles.writePublic(to.key(entry), source.apply(entry)));
    SafeFiles.writePublic(to.list(), KitList.FORMAT.encode(list));
  }

  private static void writeCommittees(List<Committee> committees, KitFiles files) {
    try {
      Files.createDirectories(files.root().resolve("committees"));
      Files.createDirectories(files.root().resolve("keys"));
    } catch (IOException e) {
      throw Problem.badFile("create", files.root(), e);
    }
    committees.forEach(it -> SafeFiles.writePublic(files.committee(it.hash()), it.encode()));
  }

  // A party whose database was restored knows less than its own kit.
  private void requireNothingLost(List<KitList.Entry> before) {
    var now = new HashMap<String, Run>();
    list.keys().stream()
        .filter(entry -> !entry.lacksBackups())
        .forEach(entry -> now.put(entry.id(), runOf(entry)));
    for (KitList.Entry old : before) {
      Run run = now.get(old.id());
      if (!old.lacksBackups()
          && (run == null ? !deleted.contains(old.id()) : runOf(old).isAbove(run))) {
        throw new Problem(
            ProblemType.BAD_FILE,
            "the kit in %s has a backup of the key %s, at epoch %d, that this party lacks"
                .formatted(files.root(), old.name(), old.epoch()),
            "keep that kit, and choose another folder");
      }
    }
  }

  private static Run runOf(KitList.Entry entry) {
    return new Run(entry.id(), entry.epoch(), entry.attempt());
  }
}
