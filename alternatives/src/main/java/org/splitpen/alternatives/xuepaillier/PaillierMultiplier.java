package org.splitpen.alternatives.xuepaillier;

import java.math.BigInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.splitpen.alternatives.homomorphic.Contexts;
import org.splitpen.alternatives.homomorphic.Decryptor;
import org.splitpen.alternatives.homomorphic.Evaluator;
import org.splitpen.alternatives.homomorphic.Lengths;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.alternatives.paillier.Factors;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.ProvenAffine;
import org.splitpen.alternatives.paillier.ProvenEncryption;
import org.splitpen.alternatives.paillier.Setting;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Multiplies under the cosigner's Paillier key. A link needs no rounds of its own. */
final class PaillierMultiplier implements Multiplier {
  private final byte[] shared;
  private final Setting enc;
  private final Setting aff;
  private final Lengths lengths;

  PaillierMultiplier(Pair pair) {
    var sizes = new Sizes(pair.curve);
    shared = KeptMaterial.shared(pair.durable().material());
    Moduli moduli = KeptMaterial.decode(shared, in -> Moduli.read(in, sizes));
    enc = new Setting(sizes, moduli.key(), moduli.ofCoordinator());
    aff = new Setting(sizes, moduli.key(), moduli.ofCosigner());
    lengths = new Lengths(ProvenEncryption.bytes(enc), ProvenAffine.bytes(aff));
  }

  @Override
  public byte[] material() {
    return shared.clone();
  }

  @Override
  public <T> Turn<T> open(
      CoordinatorEnd end, Secrets kept, Function<Multiplier.Coordinator, T> ready) {
    return new Turn.Done<>(ready.apply(new AtCoordinator(end)));
  }

  @Override
  public void accept(CosignerEnd end, byte[] sid, Consumer<Multiplier.Cosigner> ready) {
    ready.accept(new AtCosigner(end));
  }

  private final class AtCoordinator extends Evaluator {
    AtCoordinator(CoordinatorEnd end) {
      super(end, lengths);
    }

    @Override
    protected SecretScalar answer(
        Contexts contexts, Reader m1, SecretScalar factor, Coins coins, Writer m2)
        throws PeerFault {
      var proven = ProvenEncryption.read(m1, enc, false);
      m1.end();
      BigInteger k = proven.verify(contexts.enc(), enc, null);
      SecretInteger y = aff.sizes().addends().draw(coins);
      ProvenAffine.of(contexts.aff(), aff, k, coins.own(SecretInteger.of(factor)), y, coins)
          .write(m2, aff);
      return coins.own(y.modOrder(pair.curve));
    }
  }

  private final class AtCosigner extends Decryptor {
    AtCosigner(CosignerEnd end) {
      super(end, lengths);
    }

    @Override
    protected Decryption encrypt(Contexts contexts, SecretScalar k2, Coins coins, Writer m1) {
      var sent =
          ProvenEncryption.of(contexts.enc(), enc, coins.own(SecretInteger.of(k2)), null, coins);
      sent.write(m1, enc);
      return m2 -> {
        var proven = ProvenAffine.read(m2, aff);
        m2.end();
        BigInteger d = proven.verify(contexts.aff(), aff, sent.k());
        try (Factors factors = KeptMaterial.factors(pair.durable().material())) {
          return factors.decrypt(d, pair.curve, pair.random);
        }
      };
    }
  }
}
