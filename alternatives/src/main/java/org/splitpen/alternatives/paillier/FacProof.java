package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** fac: neither factor of N is much above its root, and so neither is below 2^l. */
record FacProof(
    BigInteger p,
    BigInteger q,
    BigInteger a,
    BigInteger b,
    BigInteger t,
    BigInteger z1,
    BigInteger z2,
    BigInteger w1,
    BigInteger w2,
    BigInteger v) {

  static FacProof of(Context context, Setting setting, Factors factors, Coins coins) {
    RingPedersen ring = setting.verifier();
    SecretInteger first = coins.own(SecretInteger.of(factors.primes().getFirst()));
    SecretInteger second = coins.own(SecretInteger.of(factors.primes().getLast()));
    SecretInteger al = masks(setting).draw(coins);
    SecretInteger be = masks(setting).draw(coins);
    SecretInteger mu = setting.blinds(1).draw(coins);
    SecretInteger nu = setting.blinds(1).draw(coins);
    SecretInteger x = setting.blinds(3).draw(coins);
    SecretInteger y = setting.blinds(3).draw(coins);
    SecretInteger r = productBlinds(setting).draw(coins);
    BigInteger p = ring.commit(first, mu);
    BigInteger q = ring.commit(second, nu);
    BigInteger a = ring.commit(al, x);
    BigInteger b = ring.commit(be, y);
    BigInteger t = ring.commit(new Powers(ring.ring, q), al, r);
    BigInteger e = challenge(context, setting, p, q, a, b, t);
    try (var work = new Bignums();
        var product =
            SecretInteger.of(
                nu.value(work).times(first.value(work)), productBlinds(setting).high())) {
      return new FacProof(
          p,
          q,
          a,
          b,
          t,
          al.response(e, first),
          be.response(e, second),
          x.response(e, mu),
          y.response(e, nu),
          r.response(e.negate(), product));
    }
  }

  static FacProof read(Reader in, Setting setting) throws PeerFault {
    Ring ring = setting.verifier().ring;
    return new FacProof(
        ring.readUnit(in, "fac P"),
        ring.readUnit(in, "fac P'"),
        ring.readUnit(in, "fac A"),
        ring.readUnit(in, "fac B"),
        ring.readUnit(in, "fac T"),
        masks(setting).read(in, "fac z1"),
        masks(setting).read(in, "fac z2"),
        setting.blinds(3).doubled().read(in, "fac w1"),
        setting.blinds(3).doubled().read(in, "fac w2"),
        productBlinds(setting).doubled().read(in, "fac v"));
  }

  void write(Writer out, Setting setting) {
    setting.verifier().ring.write(out, p, q, a, b, t);
    masks(setting).write(out, z1);
    masks(setting).write(out, z2);
    setting.blinds(3).doubled().write(out, w1);
    setting.blinds(3).doubled().write(out, w2);
    productBlinds(setting).doubled().write(out, v);
  }

  void verify(Context context, Setting setting) throws PeerFault {
    RingPedersen verifier = setting.verifier();
    Ring ring = verifier.ring;
    BigInteger e = challenge(context, setting, p, q, a, b, t);
    Checks.proves(context, verifier.opens(z1, w1, a, p, e), "fac: P");
    Checks.proves(context, verifier.opens(z2, w2, b, q, e), "fac: P'");
    BigInteger right = ring.expected(t, verifier.s, setting.key().modulus().multiply(e));
    Checks.proves(
        context,
        ring.times(ring.power(q, z1), ring.power(verifier.t, v)).equals(right),
        "fac: product");
  }

  private static Range masks(Setting setting) {
    return setting.sizes().signed(3, setting.key().modulus().sqrt());
  }

  private static Range productBlinds(Setting setting) {
    return setting
        .sizes()
        .signed(3, setting.key().modulus().multiply(setting.verifier().modulus()));
  }

  private static BigInteger challenge(Context context, Setting setting, BigInteger... first) {
    return setting.challenge(context, "fac").add(first).ofBits(setting.sizes().l());
  }
}
