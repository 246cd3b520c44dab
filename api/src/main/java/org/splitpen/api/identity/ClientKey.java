package org.splitpen.api.identity;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;

/** A client's own key, which lives in its profile. */
public final class ClientKey implements Signer {
  private final KeyPair pair;

  private ClientKey(KeyPair pair) {
    this.pair = pair;
  }

  public static ClientKey of(PublicKey publicKey, PrivateKey privateKey) {
    return new ClientKey(new KeyPair(publicKey, privateKey));
  }

  /** The key in a profile's PEM fields. */
  public static ClientKey read(String certificate, String privateKey) {
    return of(Pem.certificate(certificate).getPublicKey(), Pem.privateKey(privateKey));
  }

  public static ClientKey generate() {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      return new ClientKey(generator.generateKeyPair());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has P-256", e);
    }
  }

  @Override
  public PublicKey publicKey() {
    return pair.getPublic();
  }

  @Override
  public byte[] sign(byte[] message) {
    try {
      var signature = Signature.getInstance("SHA256withECDSA");
      signature.initSign(pair.getPrivate());
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has ECDSA", e);
    }
  }

  public String privatePem() {
    return Pem.write("PRIVATE KEY", pair.getPrivate().getEncoded());
  }
}
