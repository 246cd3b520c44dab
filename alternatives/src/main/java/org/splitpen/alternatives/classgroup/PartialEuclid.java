package org.splitpen.alternatives.classgroup;

/**
 * Euclid's algorithm on (a, k), stopped half way, by Lehmer's method. It leaves two consecutive
 * remainders, each with r = y k mod a.
 */
final class PartialEuclid {
  private static final int LEADING_BITS = 62;

  final Mpz r0;
  final Mpz r1;
  final Mpz y0;
  final Mpz y1;
  private final Mpz spare;

  PartialEuclid(Workspace work) {
    r0 = work.integer();
    r1 = work.integer();
    y0 = work.integer();
    y1 = work.integer();
    spare = work.integer();
  }

  /**
   * Goes on until r1 has at most {@code bits} bits. Returns whether it took an odd number of steps.
   */
  boolean run(Mpz a, Mpz k, int bits) {
    r0.set(a);
    r1.set(k);
    y0.set(0);
    y1.set(1);
    int steps = 0;
    while (r1.bits() > Math.max(bits, 1)) {
      int quick = stepOnLeadingBits(bits);
      if (quick == 0) {
        spare.quotient(r0, r1);
        r0.subtractProduct(spare, r1).swap(r1);
        y0.subtractProduct(spare, y1).swap(y1);
      }
      steps += Math.max(quick, 1);
    }
    return steps % 2 == 1;
  }

  /** Takes the steps whose quotients the leading bits decide, and returns their number. */
  private int stepOnLeadingBits(int bits) {
    int shift = Math.max(0, r0.bits() - LEADING_BITS);
    long u = spare.shiftedRight(r0, shift).lowWord();
    long v = spare.shiftedRight(r1, shift).lowWord();
    long limit = 1L << Math.max(0, bits - shift);
    long a = 1;
    long b = 0;
    long c = 0;
    long d = 1;
    int steps = 0;
    for (; v >= limit; steps++) {
      long quotient = u / v;
      long remainder = u - quotient * v;
      long nextC = a - quotient * c;
      long nextD = b - quotient * d;
      // Collins's condition: otherwise the bits that were left out could change this quotient.
      if (remainder < Math.abs(nextD) || v - remainder < Math.abs(nextD - d)) {
        break;
      }
      u = v;
      v = remainder;
      a = c;
      b = d;
      c = nextC;
      d = nextD;
    }
    transform(r0, r1, a, b, c, d);
    transform(y0, y1, a, b, c, d);
    return steps;
  }

  private void transform(Mpz first, Mpz second, long a, long b, long c, long d) {
    spare.product(first, a).addProduct(second, b);
    second.product(second, d).addProduct(first, c);
    first.swap(spare);
  }
}
