package org.splitpen.alternatives.integers;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;

/** A proof's hash of its context, its whole statement and all of its first messages. */
public final class Challenge {
  private final Transcript transcript;

  public Challenge(Context context, String proof) {
    transcript = context.transcript(proof);
  }

  public Challenge add(BigInteger... numbers) {
    return add(List.of(numbers));
  }

  public Challenge add(List<BigInteger> numbers) {
    numbers.forEach(it -> transcript.add(it.toByteArray()));
    return this;
  }

  public Challenge add(Point point) {
    transcript.add(point);
    return this;
  }

  public BigInteger ofBits(int bits) {
    return new BigInteger(1, transcript.expand(Math.ceilDiv(bits, Byte.SIZE)))
        .mod(ONE.shiftLeft(bits));
  }
}
