package org.splitpen.store.sealing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.store.hsm.Hsm;

/**
 * Keyed hashes of clients' PINs. They are cheap enough to check at every signature, and without the
 * HSM, which seals their key, they cannot be guessed at.
 */
public final class PinHasher {
  private static final Map<String, ?> BINDING = Map.of("purpose", "pins");
  private static final String HMAC = "HmacSHA256";
  private static final int SALT_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final SecretKeySpec key;

  public PinHasher(Hsm hsm, Labels labels, byte[] sealedKey) {
    key =
        new Sealer(hsm)
            .unseal(labels.pinKey(), BINDING, sealedKey, bytes -> new SecretKeySpec(bytes, HMAC));
  }

  public static byte[] newSealedKey(Hsm hsm, Labels labels) {
    byte[] key = new byte[32];
    RANDOM.nextBytes(key);
    return sealAndWipe(hsm, labels, key);
  }

  /** This key for another HSM, so that clients keep their PINs. */
  public byte[] sealedKeyFor(Hsm hsm, Labels labels) {
    return sealAndWipe(hsm, labels, key.getEncoded());
  }

  private static byte[] sealAndWipe(Hsm hsm, Labels labels, byte[] key) {
    try {
      return new Sealer(hsm).seal(labels.pinKey(), BINDING, key);
    } finally {
      Arrays.fill(key, (byte) 0);
    }
  }

  /** The hash of a PIN that is being set, as "1:salt:mac". */
  public String hash(String pin) {
    if (pin.isEmpty() || pin.getBytes(UTF_8).length > Limits.PIN_BYTES) {
      throw Problem.badRequest(
          "a PIN has 1 to %d bytes".formatted(Limits.PIN_BYTES), "choose another");
    }
    byte[] salt = new byte[SALT_BYTES];
    RANDOM.nextBytes(salt);
    return hash(HexFormat.of().formatHex(salt), pin);
  }

  public boolean matches(String pin, String hash) {
    String salt = hash.split(":", 3)[1];
    return MessageDigest.isEqual(hash(salt, pin).getBytes(UTF_8), hash.getBytes(UTF_8));
  }

  private String hash(String salt, String pin) {
    try {
      var mac = Mac.getInstance(HMAC);
      mac.init(key);
      mac.update(LabelledFields.encode("splitpen/pin/v1", Map.of("salt", salt, "pin", pin)));
      return "1:" + salt + ":" + HexFormat.of().formatHex(mac.doFinal());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has HMAC", e);
    }
  }
}
