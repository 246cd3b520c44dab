package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import org.splitpen.protocol.ffi.NativeMemory;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** The integers of one computation with forms, on one thread. Closing this wipes them all. */
final class Workspace implements Wipeable {
  private final NativeMemory memory = new NativeMemory();
  private final Secrets integers = new Secrets();
  private final int bits;

  Workspace(BigInteger discriminant) {
    bits = 2 * discriminant.bitLength() + 4 * Long.SIZE;
  }

  Mpz integer() {
    return integers.own(new Mpz(memory, bits));
  }

  @Override
  public void close() {
    integers.close();
    memory.close();
  }
}
