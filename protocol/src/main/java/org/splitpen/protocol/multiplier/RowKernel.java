package org.splitpen.protocol.multiplier;

import java.util.List;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.wire.Region;

/**
 * Constant-time arithmetic on the xi rows of one multiplication (sections 4.2 and 4.3).
 *
 * <p>{@code pairs} has two scalars for each row l, in a form that is the kernel's own. Scalars in
 * bytes are big-endian and below q. The caller wipes every array.
 */
interface RowKernel {
  static RowKernel fastest(Curve curve) {
    return NativeKernel.isUsable() ? new NativeKernel(curve) : new JavaKernel(curve);
  }

  /** All zero. */
  long[] newPairs();

  /** Sets pair l to pad(first + l, row l). */
  void pad(byte[] padContext, int first, long[] rows, long[] pairs);

  /** Writes Y_l = p0_l - p1_l + inputs, where {@code inputs} is two scalars. */
  void correct(long[] p0, long[] p1, byte[] inputs, Region y);

  /** Adds w_l (Y_l - (0, v)) to pair l. Each of {@code choices} is a mask. */
  void collect(long[] choices, Region y, Scalar v, long[] pairs);

  /** Writes theta pair_l[0] + pair_l[1], for each l. */
  void checkValues(Scalar theta, long[] pairs, byte[] values);

  Gadget gadget(List<Scalar> g);

  /** A gadget vector, made ready for all of a batch's multiplications. */
  interface Gadget {
    /** Writes the sum of g_l pair_l[0]. */
    void sum(long[] pairs, byte[] sum);
  }
}
