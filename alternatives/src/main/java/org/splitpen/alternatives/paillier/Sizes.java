package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.wire.Reader;

/** The ranges of section 2.1, where l is the length of q, eps = 2l and l' = 5l. */
public record Sizes(Curve curve) {
  public static final int MOST_MODULUS_BITS = 8192;

  public int l() {
    return curve.scalarBits();
  }

  /** The least that is accepted, and what we make. */
  public int modulusBits() {
    return Math.max(3072, 8 * l());
  }

  public int primeBits() {
    return modulusBits() / 2;
  }

  /** In ±2^(ls l). */
  Range signed(int ls) {
    return signed(ls, ONE);
  }

  /** In ±2^(ls l) times a factor. */
  Range signed(int ls, BigInteger factor) {
    return Range.signed(factor.shiftLeft(ls * l()));
  }

  /** Where the y of a multiplication lies. */
  public Range addends() {
    return signed(5);
  }

  /** Reads an odd modulus of a permitted length, in as few bytes as it takes. */
  BigInteger readModulus(Reader in, String name) throws PeerFault {
    int length = in.u16();
    Checks.inBounds(in, length <= MOST_MODULUS_BITS / Byte.SIZE, name);
    var modulus = new BigInteger(1, in.bytes(length));
    Checks.inBounds(in, modulus.bitLength() >= modulusBits() && modulus.testBit(0), name);
    in.require(BigIntegers.getUnsignedByteLength(modulus) == length);
    return modulus;
  }
}
