package org.splitpen.alternatives.xuecl;

import org.splitpen.alternatives.classgroup.Ciphertext;
import org.splitpen.alternatives.classgroup.ClKey;
import org.splitpen.alternatives.classgroup.ProvenClAffine;
import org.splitpen.alternatives.classgroup.ProvenClEncryption;
import org.splitpen.alternatives.homomorphic.Contexts;
import org.splitpen.alternatives.homomorphic.Evaluator;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's side of a multiplication. */
final class ClEvaluator extends Evaluator {
  private final ClKey key;

  ClEvaluator(CoordinatorEnd end, ClKey key) {
    super(end, ClMultiplier.lengths(end.pair.curve));
    this.key = key;
  }

  @Override
  protected SecretScalar answer(
      Contexts contexts, Reader m1, SecretScalar factor, Coins coins, Writer m2) throws PeerFault {
    var proven = ProvenClEncryption.read(m1, key.group());
    m1.end();
    Ciphertext k = proven.verify(contexts.enc(), key);
    SecretScalar y = coins.scalar();
    ProvenClAffine.of(contexts.aff(), key, k, factor, y, coins).write(m2);
    return y;
  }
}
