package org.splitpen.protocol.card;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.macs.CMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.protocol.xue.Halves;

/** The cosigner's wrapping keys for one batch: AES-CBC under one, and then CMAC under the other. */
public final class Wrapper implements Wipeable {
  private static final int BLOCK = 16;
  private static final int PLAIN_BYTES = 384;

  public static final int WRAPPED_BYTES = PLAIN_BYTES + 2 * BLOCK;

  private final byte[] keys;
  private final byte[] answer;
  private final CardLedger ledger;
  private final SecureRandom random;

  Wrapper(byte[] keys, byte[] answer, CardLedger ledger, SecureRandom random) {
    this.keys = keys;
    this.answer = answer;
    this.ledger = ledger;
    this.random = random;
  }

  /** For the card's AGREE. */
  public byte[] answer() {
    return answer.clone();
  }

  /**
   * Takes every presignature out of the link, and ends it: each now exists only for the card. They
   * are numbered in order, from one above the card's last.
   */
  public List<byte[]> wrapAll(CosignerLink link, int epoch) throws OutOfStep {
    try (var secrets = new Secrets()) {
      var wrapped = new ArrayList<byte[]>();
      for (byte[] half : Halves.ofCosigner(link, secrets)) {
        int number = Math.addExact(ledger.last(), wrapped.size() + 1);
        var plain =
            new Writer(PLAIN_BYTES)
                .bytes(ledger.key().bytes())
                .u32(epoch)
                .u32(number)
                .bytes(half)
                .u16(0);
        wrapped.add(wrap(secrets.own(plain.finish())));
      }
      return wrapped;
    }
  }

  private byte[] wrap(byte[] plain) {
    try {
      byte[] iv = Arrays.copyOf(Transcript.nonce(random), BLOCK);
      var cbc = Cipher.getInstance("AES/CBC/NoPadding");
      cbc.init(
          Cipher.ENCRYPT_MODE, new SecretKeySpec(keys, 0, BLOCK, "AES"), new IvParameterSpec(iv));
      byte[] encrypted = new Writer().bytes(iv).bytes(cbc.doFinal(plain)).finish();
      var cmac = new CMac(AESEngine.newInstance());
      cmac.init(new KeyParameter(keys, BLOCK, BLOCK));
      cmac.update(encrypted, 0, encrypted.length);
      byte[] wrapped = Arrays.copyOf(encrypted, WRAPPED_BYTES);
      cmac.doFinal(wrapped, encrypted.length);
      return wrapped;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has AES", e);
    }
  }

  @Override
  public void close() {
    Arrays.fill(keys, (byte) 0);
  }
}
