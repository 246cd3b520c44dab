package org.splitpen.api.audit;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Signer;

/**
 * The first line of an export or an archive. It says where the file must end, so that one which is
 * cut off at an earlier checkpoint does not pass for a whole one.
 *
 * @param kind export or archive
 * @param peers the fingerprints of the parties that this one has ever known
 * @param after the checkpoint before the file's first; absent if the file starts the log
 */
public record LogHeader(
    String format,
    int version,
    String kind,
    Identity identity,
    List<String> peers,
    @Nullable Stub after,
    Stub last,
    String signature) {

  public static final String FORMAT = "splitpen-audit";
  public static final int VERSION = 1;
  public static final String EXPORT = "export";
  public static final String ARCHIVE = "archive";

  public static LogHeader signed(
      String kind,
      Identity identity,
      List<String> peers,
      @Nullable Stub after,
      Stub last,
      Signer auditKey) {
    var unsigned = new LogHeader(FORMAT, VERSION, kind, identity, peers, after, last, "");
    String signature = HexFormat.of().formatHex(auditKey.sign(unsigned.statement()));
    return new LogHeader(FORMAT, VERSION, kind, identity, peers, after, last, signature);
  }

  /** The number of the file's first checkpoint. */
  public long first() {
    return Stub.numberOf(after) + 1;
  }

  /** Whether the audit key of the identity that it names has signed it, and its last checkpoint. */
  public boolean authentic() {
    return peers.stream().allMatch(Fingerprint::isOne)
        && (after == null || after.signedBy(identity))
        && last.signedBy(identity)
        && AuditKeys.hasSigned(identity, statement(), signature);
  }

  private byte[] statement() {
    return LabelledFields.encode(
        "splitpen/audit-file/v1",
        Map.of(
            "kind", kind,
            "party", identity.fingerprint(),
            "peers", String.join(" ", peers),
            "after", Stub.hashOf(after),
            "last", last.hash()));
  }
}
