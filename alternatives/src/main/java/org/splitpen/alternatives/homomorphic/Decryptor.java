package org.splitpen.alternatives.homomorphic;

import java.util.List;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's side: it sends Enc(k2), and decrypts the answer. */
public abstract class Decryptor implements Multiplier.Cosigner {
  protected final Pair pair;
  private final CosignerEnd end;
  private final Lengths lengths;

  protected Decryptor(CosignerEnd end, Lengths lengths) {
    this.lengths = lengths;
    this.end = end;
    this.pair = end.pair;
  }

  @Override
  public final int firstBytes(int count) {
    return lengths.encryption();
  }

  /** Writes K with its proof. */
  protected abstract Decryption encrypt(Contexts contexts, SecretScalar k2, Coins coins, Writer m1)
      throws OutOfStep;

  /** M0 to M1, and later M2 to M3. */
  @Override
  public final void begin(byte[] bid, int count, Writer m1, Secrets kept, Multiplier.Finished then)
      throws OutOfStep {
    SecretScalar k2 = kept.own(SecretScalar.random(pair.curve, pair.random));
    Decryption decryption;
    try (var coins = Coins.fresh(pair.curve, pair.random)) {
      decryption = encrypt(Contexts.of(pair, bid), k2, coins, m1);
    }
    var header = Header.of(Header.Kind.MULTIPLY, bid, 0);
    end.await(
        header,
        lengths.answer(),
        kept,
        (m2, secrets) -> {
          then.with(List.of(new Product(k2, secrets.own(decryption.of(m2)))), secrets);
          return header.reply(0);
        });
  }

  /** What waits for the answer to one K. */
  @FunctionalInterface
  protected interface Decryption {
    /** Verifies D, and only then decrypts it to tB. */
    SecretScalar of(Reader m2) throws ProtocolFailure;
  }
}
