package org.splitpen.api.auditfiles;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.Identity;

/**
 * One party's files, which make one stretch of its log and may overlap. Only headers' signatures
 * are checked: each names its last checkpoint, whose hash covers every line before it.
 */
public final class Log {
  private record Landmark(Stub stub, AuditFile file) {}

  private final List<AuditFile> files;
  private final Map<Long, Landmark> landmarks = new HashMap<>();
  private final Set<String> peers = new HashSet<>();
  private final Stub last;

  private Log(List<AuditFile> unsorted) {
    files = unsorted.stream().sorted(comparingLong(it -> it.header().first())).toList();
    Stub reached = files.getFirst().header().last();
    for (AuditFile file : files) {
      LogHeader header = file.header();
      if (!header.identity().isSamePartyAs(identity())) {
        throw failure(
            "%s and %s name one party with two audit keys"
                .formatted(files.getFirst().name(), file.name()),
            "give --identity and one file at a time, to see which is the party's own");
      }
      if (header.first() > reached.number() + 1) {
        throw failure(
            "a file is missing before %s: it would have the checkpoints %d to %d of %s"
                .formatted(file.name(), reached.number() + 1, header.first() - 1, name()),
            "give every archive in between too");
      }
      if (header.after() != null) {
        landmark(header.after(), file);
      }
      landmark(header.last(), file);
      peers.addAll(header.peers());
      reached = header.last().number() > reached.number() ? header.last() : reached;
    }
    last = reached;
  }

  /** One for each party, in the order in which their files are given. */
  public static List<Log> of(List<AuditFile> files) {
    return files.stream()
        .collect(
            groupingBy(it -> it.header().identity().fingerprint(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(Log::new)
        .toList();
  }

  private void landmark(Stub stub, AuditFile file) {
    Landmark known = landmarks.putIfAbsent(stub.number(), new Landmark(stub, file));
    if (known != null && !known.stub.equals(stub)) {
      throw twoPasts(known, file);
    }
  }

  /** Gives each record once, and returns the gaps. No record is vouched for until then. */
  public List<AuditState.Gap> read(Consumer<AuditRecord> records) {
    return read((record, _) -> records.accept(record), (_, _) -> {}).gaps();
  }

  Silences read(BiConsumer<AuditRecord, Place> records, BiConsumer<Checkpoint, Place> checkpoints) {
    var chains = new Chains(after() == null);
    var lost = new ArrayList<Stub>();
    long covered = Stub.numberOf(after());
    for (int index = 0; index < files.size(); index++) {
      AuditFile file = files.get(index);
      Stub before = file.header().after();
      var repeated = new Chains(before == null);
      try (Lines line = file.linesFrom(0, 1)) {
        line.next();
        while (Stub.numberOf(before) < file.header().last().number()) {
          Map<String, Object> fields = nextFields(line, file);
          boolean fresh = Stub.numberOf(before) >= covered;
          if (fields.containsKey(Checkpoint.FIELD)) {
            Checkpoint checkpoint = checkpoint(line, before, file);
            (fresh ? chains : repeated).signedBy(checkpoint, line);
            before = checkpoint.stub();
            if (fresh) {
              lost.addAll(checkpoint.lost());
              checkpoints.accept(checkpoint, line.place(index));
            }
          } else {
            AuditRecord record = Entries.record(line, fields);
            (fresh ? chains : repeated).follow(record, line);
            if (fresh) {
              records.accept(record, line.place(index));
            }
          }
        }
        if (line.next()) {
          throw line.damaged("this comes after the last checkpoint; give each file on its own");
        }
      }
      covered = Math.max(covered, Stub.numberOf(before));
    }
    return new Silences(after(), chains.all(), lost);
  }

  private static Map<String, Object> nextFields(Lines line, AuditFile file) {
    if (!line.next()) {
      throw failure(
          "%s is cut off: it should end with checkpoint %d"
              .formatted(file.name(), file.header().last().number()),
          "get the whole file again");
    }
    return Entries.fields(line);
  }

  private Checkpoint checkpoint(Lines line, @Nullable Stub before, AuditFile file) {
    Checkpoint checkpoint = Entries.checkpoint(line);
    Stub stub = checkpoint.stub();
    if (!stub.party().equals(identity().fingerprint())) {
      throw line.damaged("this checkpoint is another party's");
    }
    if (!stub.follows(before)) {
      throw line.damaged(
          "this checkpoint does not follow the one before it: one was dropped, changed or reordered");
    }
    Landmark known = landmarks.get(stub.number());
    if (known != null && !known.stub.equals(stub)) {
      throw stub.signedBy(identity()) && !stub.saysTheSameAs(known.stub)
          ? twoPasts(known, file)
          : line.damaged("this checkpoint is not the one that the party signed");
    }
    if (!checkpoint.lost().stream().allMatch(it -> it.signedBy(identity()))) {
      throw line.damaged("this checkpoint claims a gap for a checkpoint that was never signed");
    }
    return checkpoint;
  }

  private Problem twoPasts(Landmark known, AuditFile file) {
    return failure(
        "%s signed two checkpoints numbered %d, one in %s and one in %s"
            .formatted(name(), known.stub.number(), known.file.name(), file.name()),
        "its database was restored between them, or its log rewritten; keep both, and verify each against its peer's");
  }

  private static Problem failure(String detail, String next) {
    return new Problem(ProblemType.BAD_AUDIT_LOG, detail, next);
  }

  public Identity identity() {
    return files.getFirst().header().identity();
  }

  public String name() {
    return identity().name();
  }

  /** The checkpoint that the files go on from; absent if they start the log. */
  public @Nullable Stub after() {
    return files.getFirst().header().after();
  }

  public Stub last() {
    return last;
  }

  List<AuditFile> files() {
    return files;
  }

  boolean names(Log other) {
    return names(other.identity().fingerprint());
  }

  boolean names(String fingerprint) {
    return peers.contains(fingerprint);
  }

  String describe(Place place) {
    return files.get(place.file()).name() + ":" + place.line();
  }

  /** Reads a line again, for a message about it. */
  <T> T at(Place place, Function<Lines, T> entry) {
    try (Lines line = files.get(place.file()).linesFrom(place.offset(), place.line())) {
      line.next();
      return entry.apply(line);
    }
  }
}
