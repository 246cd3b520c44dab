package org.splitpen.api.auditfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;

/** A party that signs whatever log a test has it write. Times are seconds from the start. */
final class TestLog {
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private static final Map<String, ClientKey> USUAL_KEYS = new HashMap<>();

  final ClientKey key;
  final ClientKey auditKey = ClientKey.generate();
  final Identity identity;
  final List<String> peers = new ArrayList<>();
  final List<Stub> kept = new ArrayList<>();
  final List<Stub> lost = new ArrayList<>();

  private final List<Stub> stubs = new ArrayList<>();
  private final List<List<String>> segments = new ArrayList<>();
  private final List<String> unsigned = new ArrayList<>();
  private final List<Checkpoint.Head> heads = new ArrayList<>();
  private String chain;
  private long number;
  private String previous;

  TestLog(String kind) {
    this(kind, ClientKey.generate());
  }

  /** With the same fingerprint each time, since its words are slow to derive. */
  static TestLog usual(String kind) {
    return new TestLog(kind, USUAL_KEYS.computeIfAbsent(kind, _ -> ClientKey.generate()));
  }

  private TestLog(String kind, ClientKey key) {
    this.key = key;
    identity = Identity.signed(kind, kind, null, key, auditKey.publicKey());
    start(0);
  }

  static Instant at(int second) {
    return START.plusSeconds(second);
  }

  TestLog pairedWith(TestLog other) {
    peers.add(other.identity.fingerprint());
    other.peers.add(identity.fingerprint());
    return this;
  }

  TestLog start(int second) {
    return process(second, AuditRecord.START);
  }

  TestLog process(int second, String firstAction) {
    chain = UUID.randomUUID().toString();
    number = 0;
    previous = AuditRecord.NO_PREVIOUS;
    return did(second, firstAction);
  }

  TestLog did(int second, String action) {
    return record(second, Map.of("action", action, "outcome", "done"));
  }

  TestLog allowed(int second, int index) {
    return signature(second, index, Map.of());
  }

  TestLog failed(int second, int index) {
    return signature(second, index, Map.of("outcome", "failed"));
  }

  TestLog signature(int second, int index, Map<String, Object> changes) {
    var fields = new HashMap<String, Object>();
    fields.putAll(Map.of("action", "sign", "outcome", "allowed", "client", "who?"));
    fields.putAll(Map.of("key", "k", "key_name", "web", "peer", peers.getFirst()));
    fields.putAll(Map.of("bid", "b1d", "i", index, "digest", "d" + index));
    if (identity.kind().equals("cosigner")) {
      fields.put("nonce", identity.fingerprint() + index);
    }
    fields.putAll(changes);
    return record(second, fields);
  }

  TestLog record(int second, Map<String, Object> given) {
    var fields = new TreeMap<String, Object>();
    fields.putAll(Map.of("version", 1, "actor", "ana", "time", at(second).toString()));
    fields.putAll(Map.of("chain", chain, "number", ++number, "previous", previous));
    fields.putAll(given);
    previous = AuditRecord.hashOf(fields);
    fields.put("hash", previous);
    unsigned.add(Json.MAPPER.writeValueAsString(fields));
    boolean goesOn = !heads.isEmpty() && heads.getLast().chain().equals(chain);
    heads.add(
        new Checkpoint.Head(chain, goesOn ? heads.removeLast().first() : number, number, previous));
    return this;
  }

  /** Forgets what is not yet signed, though the chain goes on from it. */
  TestLog hide() {
    unsigned.clear();
    heads.clear();
    return this;
  }

  Stub checkpoint(int second) {
    Stub before = stubs.isEmpty() ? null : stubs.getLast();
    var checkpoint =
        Checkpoint.signed(identity.fingerprint(), before, at(second), heads, kept, lost, auditKey);
    unsigned.add(Json.MAPPER.writeValueAsString(checkpoint));
    segments.add(List.copyOf(unsigned));
    stubs.add(checkpoint.stub());
    Stream.of(unsigned, heads, kept, lost).forEach(List::clear);
    return checkpoint.stub();
  }

  /** As a database from a backup that has so many checkpoints. */
  TestLog backTo(int checkpoints) {
    stubs.subList(checkpoints, stubs.size()).clear();
    segments.subList(checkpoints, segments.size()).clear();
    return hide();
  }

  /** A file of the checkpoints {@code first} to {@code last}. */
  List<String> lines(int first, int last) {
    Stub after = first == 1 ? null : stubs.get(first - 2);
    var header = LogHeader.signed("export", identity, peers, after, stubs.get(last - 1), auditKey);
    var lines = new ArrayList<>(List.of(Json.MAPPER.writeValueAsString(header)));
    segments.subList(first - 1, last).forEach(lines::addAll);
    return lines;
  }

  List<String> export(int second) {
    did(second, "audit.export").checkpoint(second);
    return lines(1, stubs.size());
  }

  @SafeVarargs
  static List<Log> logs(Path dir, List<String>... files) {
    var opened = new ArrayList<AuditFile>();
    for (List<String> lines : files) {
      try {
        String name = "file" + (opened.size() + 1);
        opened.add(AuditFile.open(name, Files.write(dir.resolve(name), lines)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Log.of(opened);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  static Verdict verify(Path dir, List<String>... files) {
    return Verifier.verify(logs(dir, files), dir);
  }

  /** Returns the cause that it gives. */
  static String assertRefused(ThrowingCallable call) {
    Problem problem = catchThrowableOfType(Problem.class, call);
    assertThat(problem).as("a problem").isNotNull();
    assertThat(problem.type()).isIn(ProblemType.BAD_AUDIT_LOG, ProblemType.BAD_FILE);
    return problem.detail();
  }
}
