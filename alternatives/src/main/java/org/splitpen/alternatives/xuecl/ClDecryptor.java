package org.splitpen.alternatives.xuecl;

import org.splitpen.alternatives.classgroup.Ciphertext;
import org.splitpen.alternatives.classgroup.ClKey;
import org.splitpen.alternatives.classgroup.ProvenClAffine;
import org.splitpen.alternatives.classgroup.ProvenClEncryption;
import org.splitpen.alternatives.homomorphic.Contexts;
import org.splitpen.alternatives.homomorphic.Decryptor;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Lifetime;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's side of a multiplication. */
final class ClDecryptor extends Decryptor {
  private final Lifetime lifetime;
  private final ClKey key;
  private final SecretInteger sk;

  ClDecryptor(CosignerEnd end, ClKey key, SecretInteger sk) {
    super(end, ClMultiplier.lengths(end.pair.curve));
    this.lifetime = end.lifetime;
    this.key = key;
    this.sk = sk;
  }

  @Override
  protected Decryption encrypt(Contexts contexts, SecretScalar k2, Coins coins, Writer m1) {
    var sent = ProvenClEncryption.of(contexts.enc(), key, k2, coins);
    sent.write(m1);
    return m2 -> {
      var proven = ProvenClAffine.read(m2, key.group());
      m2.end();
      Ciphertext d = proven.verify(contexts.aff(), key, sent.k());
      // A copy, or a link that closed meanwhile would make an honest D look like a fault.
      try (SecretInteger own = lifetime.runAlone(sk::copy)) {
        return key.decrypt(d, own, m2.sender());
      }
    };
  }
}
