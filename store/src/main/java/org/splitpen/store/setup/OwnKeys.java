package org.splitpen.store.setup;

import java.security.PublicKey;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.OwnRow;
import org.splitpen.store.hsm.Hsm;
import org.splitpen.store.identity.Authority;
import org.splitpen.store.identity.HsmKey;
import org.splitpen.store.sealing.Labels;

/** A new identity, whose keys are in an HSM. */
record OwnKeys(Identity identity, Labels labels, String authority) {

  static OwnKeys create(
      Hsm hsm, Labels labels, PartyRole role, String name, @Nullable String contact) {
    var key = new HsmKey(hsm, labels.identityKey(), hsm.createSigningKey(labels.identityKey()));
    PublicKey auditKey = hsm.createSigningKey(labels.auditKey());
    return new OwnKeys(
        Identity.signed(role.toString(), name, contact, key, auditKey),
        labels,
        new Authority(key).ownCertificate());
  }

  OwnRow row(byte[] sealedPinKey) {
    return new OwnRow(
        identity.fingerprint(), labels, authority, HexFormat.of().formatHex(sealedPinKey), 0);
  }

  // A token outside the folder would otherwise keep the keys of a party that never was.
  static void takeBack(Hsm hsm, Labels labels, RuntimeException cause) {
    try {
      destroy(hsm, labels);
    } catch (Problem e) {
      cause.addSuppressed(e);
    }
  }

  /** All of a party's objects. The identity goes first: without it, nothing serves on the rest. */
  static void destroy(Hsm hsm, Labels labels) {
    hsm.destroy(labels.identityKey());
    hsm.destroy(labels.auditKey());
    hsm.sealingKeys(labels.any()).forEach(hsm::destroy);
  }
}
