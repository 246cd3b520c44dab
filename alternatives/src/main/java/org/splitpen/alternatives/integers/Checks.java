package org.splitpen.alternatives.integers;

import java.math.BigInteger;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;

/** Faults that name the number or the equation, as docs/other-protocols.md does. */
public final class Checks {
  private Checks() {}

  public static void inBounds(Reader in, boolean holds, String name) throws PeerFault {
    if (!holds) {
      throw new PeerFault(in.sender(), Check.BOUNDS, name);
    }
  }

  /** Whether z G = first + e claim. */
  public static boolean isResponse(BigInteger z, Point first, Point claim, BigInteger e) {
    return first.isCombination(
        Scalar.of(first.curve(), z), Scalar.of(first.curve(), e.negate()), claim);
  }

  public static void proves(Context context, boolean holds, String equation) throws PeerFault {
    if (!holds) {
      throw new PeerFault(context.author(), Check.PROOF, equation);
    }
  }
}
