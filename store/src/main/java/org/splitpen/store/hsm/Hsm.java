package org.splitpen.store.hsm;

import java.security.PublicKey;
import java.util.List;

/** All that Splitpen asks of an HSM. Keys go by label, and every failure is a {@link Problem}. */
public interface Hsm extends AutoCloseable {
  /** Makes a P-256 key pair whose private half cannot leave. */
  PublicKey createSigningKey(String label);

  /** {@code CKM_ECDSA}: r and s at fixed width. */
  byte[] sign(String label, byte[] digest);

  /** Makes an AES-256 key that cannot leave. */
  void createSealingKey(String label);

  /** AES-CBC, without padding. */
  byte[] encrypt(String label, byte[] iv, byte[] blocks);

  byte[] decrypt(String label, byte[] iv, byte[] blocks);

  /** Those that this process has made, used or listed. */
  List<String> sealingKeys(String labelPrefix);

  /** Learns which sealing keys other processes have made and destroyed. */
  void relist();

  /** Destroys every object with this label. */
  void destroy(String label);

  /** Fails unless the token answers now, and still has this signing key. */
  void probe(String label);

  String tokenLabel();

  boolean isSoftware();

  @Override
  void close();
}
