package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * mod: N has two prime factors, both 3 mod 4, and is coprime to phi(N).
 *
 * @param bits for each round, a + 2 b
 */
record ModProof(BigInteger w, List<BigInteger> x, List<BigInteger> z, List<Integer> bits) {
  static final int ROUNDS = 129;

  private static final int SURPLUS_BITS = 128;

  static ModProof of(Context context, Factors factors, Coins coins) {
    BigInteger n = factors.modulus();
    var ring = new Ring(n);
    try (var work = new Bignums()) {
      BigInteger w =
          Stream.generate(() -> ring.draw(coins).value(work).reveal())
              .filter(it -> Primes.jacobi(it, n) == -1)
              .findFirst()
              .orElseThrow();
      Bignum phi = factors.phi(work);
      byte[] nthRoot = factors.exponent(work, work.of(n).inverseMod(phi));
      // d halves an exponent among the squares. 2 d^3 does what d^2 does, and is even: the root is
      // then itself a square, whose symbol says nothing of the primes.
      Bignum d = phi.plus(work.of(4)).dividedBy(work.of(8));
      byte[] fourthRoot = factors.exponent(work, d.times(d).times(d).times(TWO));
      List<BigInteger> y = challenges(context, n, w);
      List<BigInteger> adjusted =
          y.stream().map(it -> Primes.jacobi(it, n) == 1 ? it : ring.times(it, w)).toList();
      List<BigInteger> x =
          adjusted.parallelStream().map(it -> factors.power(it, fourthRoot)).toList();
      List<Integer> bits =
          IntStream.range(0, ROUNDS)
              .mapToObj(i ->
                  (fourth(ring, x.get(i)).equals(adjusted.get(i)) ? 0 : 1)
                      + (adjusted.get(i).equals(y.get(i)) ? 0 : 2))
              .toList();
      return new ModProof(
          w, x, y.parallelStream().map(it -> factors.power(it, nthRoot)).toList(), bits);
    }
  }

  static ModProof read(Reader in, Ring ring) throws PeerFault {
    var proof =
        new ModProof(
            ring.readUnit(in, "mod w"),
            ring.readUnits(in, ROUNDS, "mod x"),
            ring.readUnits(in, ROUNDS, "mod z"),
            in.list(ROUNDS, in::u8));
    Checks.inBounds(in, proof.bits.stream().allMatch(it -> it < 4), "mod a and b");
    return proof;
  }

  void write(Writer out, Ring ring) {
    Stream.of(List.of(w), x, z).flatMap(List::stream).forEach(it -> ring.write(out, it));
    bits.forEach(out::u8);
  }

  /** Each z is a unit, so a y that passes is one too. */
  void verify(Context context, Ring ring) throws PeerFault {
    BigInteger n = ring.modulus();
    Checks.proves(context, !Primes.isPrime(n), "mod: composite");
    Checks.proves(context, Primes.jacobi(w, n) == -1, "mod: w");
    List<BigInteger> y = challenges(context, n, w);
    List<BigInteger> adjustments = List.of(ONE, ONE.negate(), w, w.negate());
    Checks.proves(
        context,
        IntStream.range(0, ROUNDS)
            .allMatch(i ->
                fourth(ring, x.get(i)).equals(ring.times(y.get(i), adjustments.get(bits.get(i))))),
        "mod: fourth roots");
    Checks.proves(
        context,
        IntStream.range(0, ROUNDS)
            .parallel()
            .allMatch(i -> ring.power(z.get(i), n).equals(y.get(i))),
        "mod: Nth roots");
  }

  static List<BigInteger> challenges(Context context, BigInteger n, BigInteger w) {
    return IntStream.range(0, ROUNDS)
        .mapToObj(i -> new Challenge(context, "mod").add(n, w, BigInteger.valueOf(i)))
        .map(it -> it.ofBits(n.bitLength() + SURPLUS_BITS).mod(n))
        .toList();
  }

  private static BigInteger fourth(Ring ring, BigInteger x) {
    return x.pow(4).mod(ring.modulus());
  }
}
