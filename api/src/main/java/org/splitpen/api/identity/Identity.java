package org.splitpen.api.identity;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.files.Format;
import org.splitpen.api.files.SafeFiles;

/**
 * The public face of a party or a client, signed by its own key: {@code identity.json}.
 *
 * @param kind coordinator, cosigner or client
 * @param auditKey a party's key for audit checkpoints
 */
public record Identity(
    String kind,
    String name,
    @Nullable String contact,
    String fingerprint,
    String publicKey,
    @Nullable String auditKey,
    String signature) {

  public static final Format<Identity> FORMAT =
      new Format<>("identity", 1, Identity.class, "ask its owner for a fresh copy");

  public static Identity signed(
      String kind,
      String name,
      @Nullable String contact,
      Signer signer,
      @Nullable PublicKey auditKey) {
    String fingerprint = Fingerprint.of(signer.publicKey());
    String key = pem(signer.publicKey());
    String audit = auditKey == null ? null : pem(auditKey);
    byte[] signature =
        signer.sign(new Identity(kind, name, contact, fingerprint, key, audit, "").statement());
    return new Identity(
        kind, name, contact, fingerprint, key, audit, HexFormat.of().formatHex(signature));
  }

  public static Identity read(Path file) {
    return FORMAT.decode(SafeFiles.read(file), file).verified(file);
  }

  /** This identity, if its own key signed it; {@code origin} says where it came from. */
  public Identity verified(Object origin) {
    try {
      if (Fingerprint.of(key()).equals(fingerprint) && hasSigned(statement(), signature)) {
        Names.checked("the identity's name", name);
        if (contact != null) {
          Names.checked("the identity's contact", contact);
        }
        return this;
      }
      throw FORMAT.damaged(origin, "it was changed after it was signed");
    } catch (IllegalArgumentException e) {
      throw FORMAT.damaged(origin, "its key or signature is damaged");
    }
  }

  /** Whether this identity's key made {@code hex}, a signature in DER. */
  public boolean hasSigned(byte[] message, String hex) {
    try {
      var verifier = Signature.getInstance("SHA256withECDSA");
      verifier.initVerify(key());
      verifier.update(message);
      return verifier.verify(HexFormat.of().parseHex(hex));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      return false;
    }
  }

  /** Whether both have the same key and the same audit key. */
  public boolean isSamePartyAs(Identity other) {
    return fingerprint.equals(other.fingerprint) && bareAuditKey().equals(other.bareAuditKey());
  }

  private String bareAuditKey() {
    return requireNonNullElse(auditKey, "").replaceAll("\\s", "");
  }

  public PublicKey key() {
    return Pem.publicKey(Pem.read("PUBLIC KEY", publicKey));
  }

  private byte[] statement() {
    return LabelledFields.encode(
        "splitpen/identity/v1",
        Map.of(
            "kind", kind,
            "name", name,
            "contact", requireNonNullElse(contact, ""),
            "fingerprint", fingerprint,
            "audit_key", bareAuditKey()));
  }

  private static String pem(PublicKey key) {
    return Pem.write("PUBLIC KEY", key.getEncoded());
  }
}
