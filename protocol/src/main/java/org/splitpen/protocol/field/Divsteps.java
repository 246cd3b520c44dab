package org.splitpen.protocol.field;

import static org.splitpen.protocol.field.Limbs.BITS;
import static org.splitpen.protocol.field.Limbs.MASK;
import static org.splitpen.protocol.field.Limbs.high;
import static org.splitpen.protocol.field.Limbs.low;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Inversion in constant time, by Bernstein and Yang's "Fast constant-time gcd computation and
 * modular inversion". A test holds it to {@code BigInteger}.
 *
 * <p>Throughout, d x = f and e x = g mod m. The top limb of each has a sign.
 */
final class Divsteps {
  private final Modulus modulus;
  private final long[] f;
  private final long[] g;
  private final long[] d;
  private final long[] e;
  private long delta = 1;

  private Divsteps(Modulus modulus, long[] x) {
    this.modulus = modulus;
    f = modulus.limbs.clone();
    g = x.clone();
    d = new long[modulus.size];
    e = new long[modulus.size];
    e[0] = 1;
  }

  /** Takes and returns Montgomery form. Zero gives zero. */
  static long[] invert(Modulus modulus, long[] x) {
    var state = new Divsteps(modulus, x);
    int steps = steps(modulus.value().bitLength());
    for (int done = 0; done < steps; done += BITS) {
      state.advance();
    }
    return state.finish();
  }

  /** The paper's theorem 11.2: after so many, g is 0 for every input, and so f is 1 or -1. */
  static int steps(int bits) {
    return (49 * bits + 57) / 17;
  }

  /** A limb's worth of steps, which the lowest limbs decide. */
  private void advance() {
    long lowF = f[0];
    long lowG = g[0];
    long u = 1;
    long v = 0;
    long q = 0;
    long r = 1;
    for (int step = 0; step < BITS; step++) {
      long odd = -(lowG & 1);
      long swap = (-delta >> 63) & odd;
      lowG += ((lowF ^ swap) - swap) & odd;
      q += ((u ^ swap) - swap) & odd;
      r += ((v ^ swap) - swap) & odd;
      lowF += lowG & swap;
      u = (u + (q & swap)) << 1;
      v = (v + (r & swap)) << 1;
      lowG >>= 1;
      delta = (delta ^ swap) - swap + 1;
    }
    transform(f, g, u, v, q, r);
    transform(d, e, u, v, q, r);
  }

  /**
   * (a, b) becomes (u a + v b, q a + r b) / 2^52 mod m. For f and g that divides exactly; d and e
   * grow by at most m/2, which in all stays below R.
   */
  private void transform(long[] a, long[] b, long u, long v, long q, long r) {
    long[] m = modulus.limbs;
    long forA = ((u * a[0] + v * b[0]) * modulus.negatedInverse) << 12 >> 12;
    long forB = ((q * a[0] + r * b[0]) * modulus.negatedInverse) << 12 >> 12;
    long nextA = 0;
    long nextB = 0;
    for (int i = 0; i < m.length; i++) {
      nextA += low(u, a[i]) + low(v, b[i]) + low(forA, m[i]);
      nextB += low(q, a[i]) + low(r, b[i]) + low(forB, m[i]);
      if (i > 0) {
        a[i - 1] = nextA & MASK;
        b[i - 1] = nextB & MASK;
      }
      nextA = (nextA >> BITS) + high(u, a[i]) + high(v, b[i]) + high(forA, m[i]);
      nextB = (nextB >> BITS) + high(q, a[i]) + high(r, b[i]) + high(forB, m[i]);
    }
    a[m.length - 1] = nextA;
    b[m.length - 1] = nextB;
  }

  /** 1/x is f d, and R^2 times that is the inverse in Montgomery form. */
  private long[] finish() {
    int top = modulus.size - 1;
    long sign = f[top] >> 63;
    long carry = 0;
    for (int i = 0; i <= top; i++) {
      carry += (d[i] ^ sign) - sign;
      d[i] = carry & MASK;
      carry >>= BITS;
    }
    // A negative f d has just gained R.
    long[] inverse = modulus.multiply(d, modulus.rCubed);
    for (int i = 0; i <= top; i++) {
      inverse[i] -= modulus.rCubed[i] & carry;
    }
    modulus.liftNegative(inverse, 0);
    Stream.of(f, g, d, e).forEach(it -> Arrays.fill(it, 0));
    return inverse;
  }
}
