package org.splitpen.alternatives.xuepaillier;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.List;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.alternatives.paillier.Factors;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.alternatives.paillier.ProvenKey;
import org.splitpen.alternatives.paillier.ProvenRing;
import org.splitpen.alternatives.paillier.RingPedersen;
import org.splitpen.alternatives.paillier.Setting;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.MaterialRound;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One round trip, in which each holder proves its moduli to the other. */
final class PaillierMaterial implements Material {
  private static final int SAFE_PRIMES = 2;

  /** Two safe primes for Nh, and at a cosigner two more primes for N. */
  @Override
  public int parts(boolean atCoordinator) {
    return atCoordinator ? SAFE_PRIMES : SAFE_PRIMES + 2;
  }

  @Override
  public byte[] makePart(Curve curve, int index) {
    int bits = new Sizes(curve).primeBits();
    return index < SAFE_PRIMES ? Primes.safe(bits) : Primes.blum(bits);
  }

  @Override
  public Turn<byte[]> offer(LinkContext context, List<byte[]> parts) throws OutOfStep {
    var pair = new Pair(XuePaillier.NAME, context);
    var sizes = new Sizes(pair.curve);
    var round = new MaterialRound(pair, 0);
    byte[] nonce = Transcript.nonce(pair.random);
    Writer out = round.request().bytes(nonce);
    try (var coins = Coins.fresh(pair.curve, pair.random)) {
      RingPedersen own =
          ProvenRing.write(
              out, round.context("ring", COORDINATOR, nonce), parts.get(0), parts.get(1), coins);
      return round.ask(
          out,
          (in, _) -> {
            var ring = ProvenRing.read(in, sizes);
            var key = ProvenKey.read(in, sizes, own);
            in.end();
            var moduli =
                new Moduli(
                    key.verify(round.context("key", pair.cosigner, nonce)),
                    own,
                    ring.verify(round.context("ring", pair.cosigner, nonce)));
            return new Turn.Done<>(KeptMaterial.pack(moduli.encode(), null));
          });
    }
  }

  @Override
  public Answer answer(LinkContext context, List<byte[]> parts, byte[] message)
      throws ProtocolFailure {
    var pair = new Pair(XuePaillier.NAME, context);
    var sizes = new Sizes(pair.curve);
    var in = new Reader(message, COORDINATOR);
    var round = MaterialRound.read(pair, in, 1);
    byte[] nonce = in.bytes(Transcript.NONCE_BYTES);
    var proven = ProvenRing.read(in, sizes);
    in.end();
    RingPedersen theirs = proven.verify(round.context("ring", COORDINATOR, nonce));
    Writer out = round.reply();
    try (var coins = Coins.fresh(pair.curve, pair.random);
        var factors = new Factors(parts.get(2), parts.get(3))) {
      RingPedersen own =
          ProvenRing.write(
              out, round.context("ring", pair.cosigner, nonce), parts.get(0), parts.get(1), coins);
      var key = new PaillierKey(factors.modulus());
      ProvenKey.write(
          out,
          round.context("key", pair.cosigner, nonce),
          new Setting(sizes, key, theirs),
          factors,
          coins);
      return new Answer(
          out.finish(), KeptMaterial.pack(new Moduli(key, theirs, own).encode(), factors));
    }
  }
}
