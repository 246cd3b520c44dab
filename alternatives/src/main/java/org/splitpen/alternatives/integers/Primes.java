package org.splitpen.alternatives.integers;

import static java.lang.foreign.MemorySegment.NULL;
import static org.splitpen.alternatives.integers.Bignums.LIBCRYPTO;

import java.math.BigInteger;
import java.util.Arrays;
import org.splitpen.protocol.ffi.NativeFunction;

/** Primes and squares, by libcrypto. Only the primes that it makes may be secret. */
public final class Primes {
  private static final NativeFunction GENERATE =
      LIBCRYPTO.function("BN_generate_prime_ex2", "i(piipppp)");
  private static final NativeFunction TEST = LIBCRYPTO.function("BN_check_prime", "i(ppp)");
  private static final NativeFunction JACOBI = LIBCRYPTO.function("BN_kronecker", "i(ppp)");
  private static final NativeFunction ROOT = LIBCRYPTO.function("BN_mod_sqrt", "p(pppp)");

  private Primes() {}

  /** A prime 2p + 1 for a prime p, with its top two bits set. It takes many seconds. */
  public static byte[] safe(int bits) {
    return generate(bits, true);
  }

  /** A prime that is 3 mod 4, with its top two bits set. */
  public static byte[] blum(int bits) {
    while (true) {
      byte[] prime = generate(bits, false);
      if ((prime[prime.length - 1] & 3) == 3) {
        return prime;
      }
      Arrays.fill(prime, (byte) 0);
    }
  }

  private static byte[] generate(int bits, boolean safe) {
    try (var work = new Bignums()) {
      Bignum prime = work.fresh();
      GENERATE.succeed(prime.pointer, bits, safe ? 1 : 0, NULL, NULL, NULL, work.context);
      return prime.bytes(Math.ceilDiv(bits, Byte.SIZE));
    }
  }

  public static boolean isPrime(BigInteger number) {
    try (var work = new Bignums()) {
      return atLeast(0, TEST.integer(work.of(number).pointer, work.context, NULL)) == 1;
    }
  }

  public static int jacobi(BigInteger a, BigInteger n) {
    try (var work = new Bignums()) {
      return atLeast(-1, JACOBI.integer(work.of(a).pointer, work.of(n).pointer, work.context));
    }
  }

  /** Either root of a square. */
  public static BigInteger root(BigInteger square, BigInteger prime) {
    try (var work = new Bignums()) {
      Bignum root = work.fresh();
      ROOT.pointer(
          root.pointer, work.of(square.mod(prime)).pointer, work.of(prime).pointer, work.context);
      return root.reveal();
    }
  }

  private static int atLeast(int least, long result) {
    if (result < least) {
      throw new IllegalStateException("libcrypto failed to test a number");
    }
    return (int) result;
  }
}
