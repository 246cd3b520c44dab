package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** prm: s is a power of t, so that commitments hide. */
record PrmProof(List<BigInteger> a, List<BigInteger> z) {
  static final int ROUNDS = 128;

  /** For s = t^y. */
  static PrmProof of(Context context, RingPedersen claim, Factors factors, byte[] y, Coins coins) {
    try (var work = new Bignums()) {
      Bignum phi = factors.phi(work);
      List<byte[]> masks =
          Stream.generate(
                  () -> factors.exponent(work, coins.below(work, phi, claim.modulus().bitLength())))
              .limit(ROUNDS)
              .toList();
      List<BigInteger> a = masks.parallelStream().map(it -> factors.power(claim.t, it)).toList();
      BigInteger e = challenge(context, claim, a);
      List<BigInteger> z =
          IntStream.range(0, ROUNDS)
              .mapToObj(i -> work.of(masks.get(i)).plus(e.testBit(i) ? work.of(y) : work.of(0)))
              .map(it -> it.mod(phi).reveal())
              .toList();
      return new PrmProof(a, z);
    }
  }

  static PrmProof read(Reader in, Ring ring) throws PeerFault {
    return new PrmProof(
        ring.readUnits(in, ROUNDS, "prm A"), in.list(ROUNDS, () -> ring.readResidue(in, "prm z")));
  }

  void write(Writer out, Ring ring) {
    Stream.concat(a.stream(), z.stream()).forEach(it -> ring.write(out, it));
  }

  void verify(Context context, RingPedersen claim) throws PeerFault {
    Ring ring = claim.ring;
    BigInteger e = challenge(context, claim, a);
    boolean holds =
        IntStream.range(0, ROUNDS)
            .parallel()
            .allMatch(i ->
                ring.power(claim.t, z.get(i))
                    .equals(ring.times(a.get(i), e.testBit(i) ? claim.s : ONE)));
    Checks.proves(context, holds, "prm");
  }

  static BigInteger challenge(Context context, RingPedersen claim, List<BigInteger> a) {
    return new Challenge(context, "prm").add(claim.numbers()).add(a).ofBits(ROUNDS);
  }
}
