package org.splitpen.ceremony.kit;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.files.Format;
import org.splitpen.api.identity.Identity;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.protocol.generation.Proposal;

/**
 * One key's file in a kit, as it is written. The plain fields are for a reader without Splitpen;
 * {@link KitKey} holds them to what the holders signed.
 *
 * @param imported true, or absent
 * @param commit in Base64, as are the backups
 * @param holders the identities of those that the commit names, in order of index
 * @param certificates the key's chain, if it has one, which no holder signs
 */
public record KeyFile(
    String id,
    String name,
    String curve,
    String protocol,
    String publicKey,
    String ckaId,
    int epoch,
    int attempt,
    @Nullable Boolean imported,
    List<Identity> holders,
    String commit,
    List<String> backups,
    @Nullable List<String> certificates) {
  static final Format<KeyFile> FORMAT =
      new Format<>("kit-key", 1, KeyFile.class, "use another copy of the kit, or export a new one");

  /** Above eight holders on P-521. */
  static final int LARGEST_BYTES = 4 << 20;

  public static KeyFile of(
      Commit commit, String ckaId, List<Identity> holders, List<byte[]> backups) {
    Proposal run = commit.proposal();
    Base64.Encoder base64 = Base64.getEncoder();
    return new KeyFile(
        run.keyId().hex(),
        run.keyName(),
        run.curve().id(),
        run.protocol(),
        HexFormat.of().formatHex(commit.publicKey().encode()),
        ckaId,
        run.epoch(),
        run.attempt(),
        run.imported() ? Boolean.TRUE : null,
        holders,
        base64.encodeToString(commit.encode()),
        backups.stream().map(base64::encodeToString).toList(),
        null);
  }

  public KeyFile with(@Nullable List<String> chain) {
    return new KeyFile(
        id, name, curve, protocol, publicKey, ckaId, epoch, attempt, imported, holders, commit,
        backups, chain);
  }

  public byte[] encode() {
    return FORMAT.encode(this);
  }
}
