package org.splitpen.store.hsm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.identity.Pem;
import org.splitpen.store.hsm.Cryptoki.Op;

/** An {@link Hsm} that is a PKCS#11 token. */
public final class Token implements Hsm {
  private static final byte[] P256_OID = HexFormat.of().parseHex("06082a8648ce3d030107");
  private static final int POINT_BYTES = 65;

  private final TokenAccess access;
  private final Cryptoki.TokenInfo info;

  /** Logs in, or says why it cannot. {@code softHsm} is the party's own folder, if it has one. */
  public Token(HsmAddress address, Path pinFile, @Nullable SoftHsm softHsm) {
    access = new TokenAccess(address, pinFile, softHsm);
    try {
      info = access.open();
    } catch (RuntimeException e) {
      access.close();
      throw e;
    }
  }

  @Override
  public PublicKey createSigningKey(String label) {
    Map<Long, ?> publicHalf =
        Map.of(
            Ck.CKA_TOKEN,
            true,
            Ck.CKA_LABEL,
            label,
            Ck.CKA_VERIFY,
            true,
            Ck.CKA_EC_PARAMS,
            P256_OID);
    var privateHalf = keptInside(label);
    privateHalf.putAll(Map.of(Ck.CKA_SIGN, true, Ck.CKA_DECRYPT, false));
    return publicKey(
        access.create((_, session) ->
            session.attribute(
                session.generateKeyPair(Ck.CKM_EC_KEY_PAIR_GEN, publicHalf, privateHalf),
                Ck.CKA_EC_POINT)));
  }

  @Override
  public byte[] sign(String label, byte[] digest) {
    return access.run((login, session) -> {
      long key = login.signingKey(session, label);
      return session.apply(Op.C_SignInit, Op.C_Sign, Ck.CKM_ECDSA, new byte[0], key, digest);
    });
  }

  @Override
  public void createSealingKey(String label) {
    var attributes = keptInside(label);
    attributes.putAll(
        Map.of(
            Ck.CKA_VALUE_LEN, 32L,
            Ck.CKA_ENCRYPT, true,
            Ck.CKA_DECRYPT, true,
            Ck.CKA_WRAP, false));
    access.create((login, session) -> {
      long key = session.generateKey(Ck.CKM_AES_KEY_GEN, attributes);
      login.sealingKeys.put(label, key);
      return key;
    });
  }

  @Override
  public byte[] encrypt(String label, byte[] iv, byte[] blocks) {
    return cbc(Op.C_EncryptInit, Op.C_Encrypt, label, iv, blocks);
  }

  @Override
  public byte[] decrypt(String label, byte[] iv, byte[] blocks) {
    return cbc(Op.C_DecryptInit, Op.C_Decrypt, label, iv, blocks);
  }

  @Override
  public List<String> sealingKeys(String labelPrefix) {
    String pastPrefix = labelPrefix + Character.MAX_VALUE;
    return access.run(
        (login, _) -> List.copyOf(login.sealingKeys.subMap(labelPrefix, pastPrefix).keySet()));
  }

  @Override
  public void relist() {
    access.run((login, session) -> login.relist(session));
  }

  @Override
  public void destroy(String label) {
    access.run((login, session) -> {
      session.find(Map.of(Ck.CKA_LABEL, label)).forEach(session::destroy);
      login.sealingKeys.remove(label);
      return label;
    });
  }

  @Override
  public void probe(String label) {
    access.run(
        (login, session) -> session.attribute(login.signingKey(session, label), Ck.CKA_SIGN));
  }

  @Override
  public String tokenLabel() {
    return info.label();
  }

  @Override
  public boolean isSoftware() {
    return info.manufacturer().startsWith("SoftHSM");
  }

  @Override
  public void close() {
    access.close();
  }

  private byte[] cbc(Op init, Op run, String label, byte[] iv, byte[] blocks) {
    return access.run((login, session) -> {
      long key = login.sealingKey(session, label);
      if (!login.hasOnlyEcb) {
        return session.apply(init, run, Ck.CKM_AES_CBC, iv, key, blocks);
      }
      UnaryOperator<byte[]> ecb =
          input -> session.apply(init, run, Ck.CKM_AES_ECB, new byte[0], key, input);
      return run == Op.C_Encrypt
          ? Chaining.encrypt(iv, blocks, ecb)
          : Chaining.decrypt(iv, blocks, ecb);
    });
  }

  private static Map<Long, Object> keptInside(String label) {
    return new HashMap<>(
        Map.of(
            Ck.CKA_TOKEN, true,
            Ck.CKA_LABEL, label,
            Ck.CKA_PRIVATE, true,
            Ck.CKA_SENSITIVE, true,
            Ck.CKA_EXTRACTABLE, false,
            Ck.CKA_UNWRAP, false,
            Ck.CKA_DERIVE, false));
  }

  private static PublicKey publicKey(byte[] ecPoint) {
    // The specification wraps the point in an OCTET STRING, and some tokens do not.
    byte[] point =
        ecPoint.length == POINT_BYTES ? ecPoint : ASN1OctetString.getInstance(ecPoint).getOctets();
    var p256 =
        new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, SECObjectIdentifiers.secp256r1);
    try {
      return Pem.publicKey(new SubjectPublicKeyInfo(p256, point).getEncoded());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
