package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import org.bouncycastle.util.BigIntegers;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The units modulo an odd number, which is {@code base} or its square. */
record Ring(BigInteger modulus, BigInteger base) {
  Ring(BigInteger modulus) {
    this(modulus, modulus);
  }

  int bytes() {
    return BigIntegers.getUnsignedByteLength(modulus);
  }

  void write(Writer out, BigInteger... residues) {
    for (BigInteger residue : residues) {
      out.bytes(BigIntegers.asUnsignedByteArray(bytes(), residue));
    }
  }

  void writeModulus(Writer out) {
    out.sized(BigIntegers.asUnsignedByteArray(modulus));
  }

  BigInteger readUnit(Reader in, String name) throws PeerFault {
    return readUnits(in, 1, name).getFirst();
  }

  List<BigInteger> readUnits(Reader in, int count, String name) throws PeerFault {
    List<BigInteger> units = in.list(count, () -> readResidue(in, name));
    BigInteger product = units.stream().reduce(ONE, (a, b) -> a.multiply(b).mod(base));
    Checks.inBounds(in, product.gcd(base).equals(ONE), name);
    return units;
  }

  BigInteger readResidue(Reader in, String name) throws PeerFault {
    var residue = new BigInteger(1, in.bytes(bytes()));
    Checks.inBounds(in, residue.compareTo(modulus) < 0, name);
    return residue;
  }

  /** A unit, unless it has found a factor. */
  SecretInteger draw(Coins coins) {
    return coins.between(ONE, modulus);
  }

  BigInteger times(BigInteger a, BigInteger b) {
    return a.multiply(b).mod(modulus);
  }

  /** For a public exponent of either sign. */
  BigInteger power(BigInteger unit, BigInteger exponent) {
    try (var work = new Bignums()) {
      BigInteger power = work.of(unit).power(work.of(exponent.abs()), work.of(modulus)).reveal();
      return exponent.signum() < 0 ? power.modInverse(modulus) : power;
    }
  }

  /** The right side of a proof's equation: its first message, times its claim to the e. */
  BigInteger expected(BigInteger first, BigInteger claim, BigInteger e) {
    return times(first, power(claim, e));
  }

  /** A product that hides its secret factors. */
  BigInteger reveal(Bignum a, Bignum b) {
    return a.times(b).mod(modulus).reveal();
  }
}
