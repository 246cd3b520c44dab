package org.splitpen.alternatives.homomorphic;

import java.util.List;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's side: it turns the cosigner's Enc(k2) into Enc(x1' k2 + y). */
public abstract class Evaluator implements Multiplier.Coordinator {
  protected final Pair pair;
  private final CoordinatorEnd end;
  private final Lengths lengths;

  protected Evaluator(CoordinatorEnd end, Lengths lengths) {
    this.lengths = lengths;
    this.end = end;
    this.pair = end.pair;
  }

  @Override
  public final int firstBytes(int count) {
    return lengths.encryption();
  }

  /** Verifies K, writes D with its proof, and returns y mod q, which {@code coins} owns. */
  protected abstract SecretScalar answer(
      Contexts contexts, Reader m1, SecretScalar factor, Coins coins, Writer m2) throws PeerFault;

  /** M1 to M2. M3 is empty. */
  @Override
  public final <T> Turn<T> multiply(
      byte[] bid, int count, Reader m1, Secrets kept, Multiplier.Multiplied<T> then)
      throws ProtocolFailure {
    byte[] message = m1.bytes(m1.remaining());
    // Two answers with the same x1' would reveal x1, so it depends on M1 as well as the generator.
    Coins coins = kept.own(new Coins(pair.curve, end.hedged("p1").add(bid).add(message)));
    SecretScalar factor = coins.scalar();
    SecretScalar offset = coins.scalar();
    var header = Header.of(Header.Kind.MULTIPLY, bid, 0);
    Writer m2 = header.request(lengths.answer());
    SecretScalar y =
        answer(Contexts.of(pair, bid), new Reader(message, pair.cosigner), factor, coins, m2);
    return end.ask(
        header,
        m2,
        0,
        kept,
        (m3, secrets) -> {
          m3.end();
          try (coins) {
            return then.with(List.of(new Product(factor, y.negate())), _ -> offset, secrets);
          }
        });
  }
}
