package org.splitpen.alternatives.paillier;

import java.math.BigInteger;
import java.util.List;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A verifier's parameters (Nh, s, t), under which its peer commits: C(m; r) = s^m t^r mod Nh. */
public final class RingPedersen {
  final Ring ring;
  final BigInteger s;
  final BigInteger t;
  private final Powers ofS;
  private final Powers ofT;

  RingPedersen(BigInteger modulus, BigInteger s, BigInteger t) {
    this.ring = new Ring(modulus);
    this.s = s;
    this.t = t;
    this.ofS = new Powers(ring, s);
    this.ofT = new Powers(ring, t);
  }

  public static RingPedersen read(Reader in, Sizes sizes) throws PeerFault {
    var ring = new Ring(sizes.readModulus(in, "Nh"));
    return new RingPedersen(ring.modulus(), ring.readUnit(in, "s"), ring.readUnit(in, "t"));
  }

  public void write(Writer out) {
    ring.writeModulus(out);
    ring.write(out, s, t);
  }

  BigInteger modulus() {
    return ring.modulus();
  }

  List<BigInteger> numbers() {
    return List.of(modulus(), s, t);
  }

  BigInteger commit(SecretInteger m, SecretInteger r) {
    return commit(ofS, m, r);
  }

  /** With another base in place of s. */
  BigInteger commit(Powers base, SecretInteger m, SecretInteger r) {
    try (var work = new Bignums()) {
      return ring.reveal(base.to(work, m), ofT.to(work, r));
    }
  }

  /** Whether C(m; r) = first claim^e. */
  boolean opens(BigInteger m, BigInteger r, BigInteger first, BigInteger claim, BigInteger e) {
    return ring.times(ring.power(s, m), ring.power(t, r)).equals(ring.expected(first, claim, e));
  }
}
