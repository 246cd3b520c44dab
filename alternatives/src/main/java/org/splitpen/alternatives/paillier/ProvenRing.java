package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Ring-Pedersen parameters with prm and mod. Nothing may be proven under them until both hold. */
public final class ProvenRing {
  private final RingPedersen claim;
  private final PrmProof prm;
  private final ModProof mod;

  private ProvenRing(RingPedersen claim, PrmProof prm, ModProof mod) {
    this.claim = claim;
    this.prm = prm;
    this.mod = mod;
  }

  /** Draws s and t for two safe primes, and writes them with their proofs. */
  public static RingPedersen write(Writer out, Context context, byte[] p, byte[] q, Coins coins) {
    try (var factors = new Factors(p, q);
        var work = new Bignums()) {
      var ring = new Ring(factors.modulus());
      Bignum root = ring.draw(coins).value(work);
      BigInteger t = ring.reveal(root, root);
      byte[] y =
          factors.exponent(work, coins.below(work, factors.phi(work), ring.modulus().bitLength()));
      var claim = new RingPedersen(ring.modulus(), factors.power(t, y), t);
      claim.write(out);
      PrmProof.of(context, claim, factors, y, coins).write(out, ring);
      ModProof.of(context, factors, coins).write(out, ring);
      return claim;
    }
  }

  public static ProvenRing read(Reader in, Sizes sizes) throws PeerFault {
    var claim = RingPedersen.read(in, sizes);
    return new ProvenRing(claim, PrmProof.read(in, claim.ring), ModProof.read(in, claim.ring));
  }

  public RingPedersen verify(Context context) throws PeerFault {
    prm.verify(context, claim);
    mod.verify(context, claim.ring);
    return claim;
  }
}
