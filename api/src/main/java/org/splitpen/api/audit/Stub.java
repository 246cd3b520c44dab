package org.splitpen.api.audit;

import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Signer;

/**
 * The signed part of a checkpoint, which is all that a peer gets. It has one size, and tells one
 * coordinator nothing of what its cosigner did for another.
 *
 * @param party the signer's fingerprint
 * @param previous the {@link #hash} of the checkpoint before; zeros for the first
 * @param content the hash of what the checkpoint lists
 */
public record Stub(
    int version,
    String party,
    long number,
    Instant time,
    String previous,
    String content,
    String signature) {

  public static final int VERSION = 1;
  public static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  private static final long LARGEST_NUMBER = 1L << 53;

  static Stub signed(
      String party, @Nullable Stub before, Instant time, String content, Signer auditKey) {
    long number = numberOf(before) + 1;
    String previous = hashOf(before);
    byte[] statement = new Stub(VERSION, party, number, time, previous, content, "").statement();
    String signature = HexFormat.of().formatHex(auditKey.sign(statement));
    return new Stub(VERSION, party, number, time, previous, content, signature);
  }

  public static long numberOf(@Nullable Stub stub) {
    return stub == null ? 0 : stub.number;
  }

  static String hashOf(@Nullable Stub stub) {
    return stub == null ? AuditRecord.NO_PREVIOUS : stub.hash();
  }

  /** What is signed. Anybody can respell an ECDSA signature, so stubs are compared by this. */
  public byte[] statement() {
    return LabelledFields.encode("splitpen/checkpoint/v1", fields());
  }

  /** It covers the signature too, so that one good signature vouches for all before it. */
  public String hash() {
    var fields = new HashMap<>(fields());
    fields.put("signature", signature);
    return Fingerprint.of(LabelledFields.encode("splitpen/checkpoint-link/v1", fields));
  }

  public boolean saysTheSameAs(Stub other) {
    return fields().equals(other.fields());
  }

  public boolean follows(@Nullable Stub before) {
    return number == numberOf(before) + 1 && previous.equals(hashOf(before));
  }

  public boolean wellFormed() {
    return version == VERSION
        && number > 0
        && number < LARGEST_NUMBER
        && time.isAfter(Instant.EPOCH)
        && time.isBefore(LATEST)
        && Stream.of(party, previous, content).allMatch(Fingerprint::isOne);
  }

  public boolean signedBy(Identity signer) {
    return wellFormed()
        && party.equals(signer.fingerprint())
        && AuditKeys.hasSigned(signer, statement(), signature);
  }

  private Map<String, Object> fields() {
    return Map.of(
        "version", version,
        "party", party,
        "number", number,
        "time", time.toString(),
        "previous", previous,
        "content", content);
  }
}
