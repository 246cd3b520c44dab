package org.splitpen.api.auditfiles;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.Stub;
import org.splitpen.api.identity.Fingerprint;

/** Reads one party's log, and sets aside a row for each line that another line must agree with. */
final class Survey {
  /** What reading a log found. */
  record Result(Log log, long records, long signatures, Silences silences) {}

  private record Dated(Instant time, Place place) {}

  private final Map<String, Integer> places;
  private final int own;
  private final Log log;
  private final Piles piles;
  private final byte[] salt;
  private final MessageDigest sha256 = Fingerprint.sha256();
  private final Map<String, AuditRecord> provisioned = new HashMap<>();
  private long records;
  private long signatures;
  private Instant lastSigned;
  private @Nullable Dated earliest;
  private @Nullable Dated latest;

  /**
   * @param places each log's place in {@code logs}, by its party's fingerprint
   * @param salt fresh, so that nobody can prepare a collision of the short hashes
   */
  Survey(List<Log> logs, Map<String, Integer> places, int own, Piles piles, byte[] salt) {
    this.places = places;
    this.own = own;
    this.log = logs.get(own);
    this.piles = piles;
    this.salt = salt;
    Stub after = log.after();
    this.lastSigned = after == null ? Instant.EPOCH : after.time();
  }

  Result run() {
    Silences silences = log.read(this::record, this::checkpoint);
    return new Result(log, records, signatures, silences);
  }

  private void record(AuditRecord record, Place place) {
    records++;
    if (earliest == null || record.time().isBefore(earliest.time)) {
      earliest = new Dated(record.time(), place);
    }
    if (latest == null || record.time().isAfter(latest.time)) {
      latest = new Dated(record.time(), place);
    }
    card(record, place);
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
      signature(record.r() == null ? Row.Kind.ABANDONED : Row.Kind.LET_GO, record, place);
    }
  }

  private void card(AuditRecord record, Place place) {
    if (record.action().equals(AuditRecord.CARD_PROVISION)) {
      provisioned.put(String.valueOf(record.key()), record);
    } else if (record.action().equals(AuditRecord.CARD_MISMATCH)) {
      add(hash("mismatch", own, place), Row.Kind.CARD_MISMATCH, 0, record.time(), own, place);
    } else if (record.card() != null) {
      ByteBuffer id = hash("card", record.key(), record.card(), record.i(), record.digest());
      if (record.action().equals(AuditRecord.CARD_SIGNED)) {
        // The coordinator that took the batch answers for it, though it may have moved since.
        AuditRecord batch = provisioned.get(record.key());
        long since = batch == null ? 0 : batch.time().toEpochMilli();
        int peer = placeOf((batch == null ? record : batch).peer());
        add(id, Row.Kind.IN_CARD, since, record.time(), peer, place);
      } else if (record.action().equals(AuditRecord.SIGN)) {
        var kind = record.allowsSignature() ? Row.Kind.ASKED_OF_CARD : Row.Kind.FAILED_AT_CARD;
        add(id, kind, 0, record.time(), own, place);
      }
    }
  }

  private void signature(Row.Kind kind, AuditRecord record, Place place) {
    String coordinator = kind == Row.Kind.CONSENTED ? record.peer() : log.identity().fingerprint();
    add(
        hash("signature", coordinator, record.bid(), record.i()),
        kind,
        hash(record.key(), record.digest()).getLong(),
        record.time(),
        // The cosigner hears of a card's signature only at the next provisioning.
        record.card() != null && kind == Row.Kind.ASKED ? Row.NOT_GIVEN : placeOf(record.peer()),
        place);
  }

  private int placeOf(@Nullable String peer) {
    return peer == null || !log.names(peer) || peer.equals(log.identity().fingerprint())
        ? Row.NOBODY
        : places.getOrDefault(peer, Row.NOT_GIVEN);
  }

  private void checkpoint(Checkpoint checkpoint, Place place) {
    checkDates(checkpoint.stub().time());
    stub(Row.Kind.OWN_CHECKPOINT, checkpoint.stub(), own, place);
    for (Stub kept : checkpoint.peers()) {
      Integer peer = places.get(kept.party());
      if (peer != null && peer != own) {
        stub(Row.Kind.KEPT_CHECKPOINT, kept, peer, place);
      }
    }
  }

  /** A record belongs between the checkpoint that signs it and the one before. */
  private void checkDates(Instant signed) {
    if (earliest != null && earliest.time.isBefore(lastSigned.minus(Limits.CLOCK_SKEW))) {
      misdated(earliest);
    } else if (latest != null && latest.time.isAfter(signed.plus(Limits.CLOCK_SKEW))) {
      misdated(latest);
    }
    lastSigned = signed;
    earliest = null;
    latest = null;
  }

  private void misdated(Dated it) {
    add(hash("misdated", own, it.place), Row.Kind.MISDATED, 0, it.time, own, it.place);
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
