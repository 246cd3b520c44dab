package org.splitpen.api.audit;

import static java.util.Objects.requireNonNullElse;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.HexFormat;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Pem;

/** The key with which a party signs its log. */
public final class AuditKeys {
  private AuditKeys() {}

  /** Throws {@link IllegalArgumentException} unless the identity has one. */
  public static PublicKey of(Identity party) {
    return Pem.publicKey(Pem.read("PUBLIC KEY", requireNonNullElse(party.auditKey(), "")));
  }

  static boolean hasSigned(Identity party, byte[] message, String hex) {
    try {
      var verifier = Signature.getInstance("SHA256withECDSA");
      verifier.initVerify(of(party));
      verifier.update(message);
      return verifier.verify(HexFormat.of().parseHex(hex));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      return false;
    }
  }
}
