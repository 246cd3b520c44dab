package org.splitpen.api.auditfiles;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.Fingerprint;

/** Reads one party's log, and sets aside a row for each line that another line must agree with. */
final class Survey {
  /** What reading a log found. */
  record Result(Log log, long records, long signatures, Silences silences) {}

  private final List<Log> logs;
  private final Map<String, Integer> places;
  private final int own;
  private final Log log;
  private final Piles piles;
  private final byte[] salt;
  private final MessageDigest sha256 = Fingerprint.sha256();
  private long records;
  private long signatures;

  /**
   * @param places each log's place in {@code logs}, by its party's fingerprint
   * @param salt fresh, so that nobody can prepare a collision of the short hashes
   */
  Survey(List<Log> logs, Map<String, Integer> places, int own, Piles piles, byte[] salt) {
    this.logs = logs;
    this.places = places;
    this.own = own;
    this.log = logs.get(own);
    this.piles = piles;
    this.salt = salt;
  }

  Result run() {
    Silences silences = log.read(this::record, this::checkpoint);
    return new Result(log, records, signatures, silences);
  }

  private void record(AuditRecord record, Place place) {
    records++;
    if (!record.action().equals(AuditRecord.SIGN)) {
      return;
    }
    boolean coordinator = log.identity().kind().equals(PartyRole.COORDINATOR.toString());
    if (record.allowsSignature()) {
      signatures++;
      signature(coordinator ? Row.Kind.ASKED : Row.Kind.CONSENTED, record, place);
      if (record.nonce() != null) {
        add(hash("nonce", record.nonce()), Row.Kind.NONCE, 0, record.time(), own, place);
      }
    } else if (coordinator && record.bid() != null) {
      signature(Row.Kind.ABANDONED, record, place);
    }
  }

  private void signature(Row.Kind kind, AuditRecord record, Place place) {
    String coordinator = kind == Row.Kind.CONSENTED ? record.peer() : log.identity().fingerprint();
    add(
        hash("signature", coordinator, record.bid(), record.i()),
        kind,
        hash(record.key(), record.digest()).getLong(),
        record.time(),
        places.getOrDefault(record.peer(), Row.NOT_GIVEN),
        place);
  }

  private void checkpoint(Checkpoint checkpoint, Place place) {
    stub(Row.Kind.OWN_CHECKPOINT, checkpoint.stub(), own, place);
    for (Stub kept : checkpoint.peers()) {
      Integer peer = places.get(kept.party());
      if (peer != null && peer != own && shouldHave(logs.get(peer), kept)) {
        stub(Row.Kind.KEPT_CHECKPOINT, kept, peer, place);
      }
    }
  }

  // By its time too: a log that was written anew may have fewer checkpoints.
  private static boolean shouldHave(Log signer, Stub stub) {
    return stub.number() > Stub.numberOf(signer.after())
        && (stub.number() <= signer.last().number() || !stub.time().isAfter(signer.last().time()));
  }

  private void stub(Row.Kind kind, Stub stub, int signer, Place place) {
    long content = hash(Fingerprint.of(stub.statement())).getLong();
    add(hash("checkpoint", stub.party(), stub.number()), kind, content, stub.time(), signer, place);
  }

  private void add(ByteBuffer id, Row.Kind kind, long content, Instant time, int peer, Place at) {
    piles.add(
        new Row(id.getLong(), id.getLong(), kind, content, time.toEpochMilli(), own, peer, at));
  }

  private ByteBuffer hash(@Nullable Object... parts) {
    sha256.update(salt);
    for (Object part : parts) {
      sha256.update(String.valueOf(part).getBytes(UTF_8));
      // No UTF-8 has this byte.
      sha256.update((byte) 0xff);
    }
    return ByteBuffer.wrap(sha256.digest());
  }
}
