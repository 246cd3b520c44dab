package org.splitpen.alternatives.integers;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The integers from {@code low} to {@code high}, at a fixed width in two's complement. */
public record Range(BigInteger low, BigInteger high) {
  /** From minus the bound to the bound. */
  public static Range signed(BigInteger bound) {
    return new Range(bound.negate(), bound);
  }

  public static Range below(BigInteger bound) {
    return new Range(ZERO, bound.subtract(ONE));
  }

  public static Range ofBits(int bits) {
    return below(ONE.shiftLeft(bits));
  }

  /** Where a response lies whose mask is from this range. */
  public Range doubled() {
    return new Range(low.shiftLeft(1), high.shiftLeft(1).add(ONE));
  }

  public SecretInteger draw(Coins coins) {
    return coins.between(low, high.add(ONE));
  }

  public int bytes() {
    return high.bitLength() / Byte.SIZE + 1;
  }

  public void write(Writer out, BigInteger value) {
    out.bytes(
        BigIntegers.asUnsignedByteArray(bytes(), value.mod(ONE.shiftLeft(Byte.SIZE * bytes()))));
  }

  /** {@code name} is the number's in docs/other-protocols.md. */
  public BigInteger read(Reader in, String name) throws PeerFault {
    var value = new BigInteger(in.bytes(bytes()));
    Checks.inBounds(in, value.compareTo(low) >= 0 && value.compareTo(high) <= 0, name);
    return value;
  }
}
