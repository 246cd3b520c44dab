package org.splitpen.store.hsm;

import static javax.crypto.Cipher.DECRYPT_MODE;
import static javax.crypto.Cipher.ENCRYPT_MODE;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.function.UnaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainingTest {
  private final SecretKeySpec key = new SecretKeySpec(random(32), "AES");

  @ParameterizedTest
  @ValueSource(ints = {16, 32, 80})
  void itGivesTheBytesOfTheJdksCbc(int length) throws GeneralSecurityException {
    byte[] iv = random(16);
    byte[] plain = random(length);
    var cbc = Cipher.getInstance("AES/CBC/NoPadding");
    cbc.init(ENCRYPT_MODE, key, new IvParameterSpec(iv));
    byte[] encrypted = cbc.doFinal(plain);

    assertThat(Chaining.encrypt(iv, plain, ecb(ENCRYPT_MODE))).isEqualTo(encrypted);
    assertThat(Chaining.decrypt(iv, encrypted, ecb(DECRYPT_MODE))).isEqualTo(plain);
  }

  @SuppressWarnings("InsecureCryptoUsage") // It stands for the token's block cipher.
  private UnaryOperator<byte[]> ecb(int mode) throws GeneralSecurityException {
    var cipher = Cipher.getInstance("AES/ECB/NoPadding");
    cipher.init(mode, key);
    return cipher::update;
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }
}
