package org.splitpen.alternatives.classgroup;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.ffi.NativeFunction;
import org.splitpen.protocol.ffi.NativeLibrary;
import org.splitpen.protocol.ffi.NativeMemory;
import org.splitpen.protocol.secret.Wipeable;

/** A mutable integer in GMP. Each method sets this one, and returns it. */
final class Mpz implements Wipeable {
  private static final NativeLibrary GMP = NativeLibrary.gmp();
  private static final int STRUCT_BYTES = 16;

  private static final NativeFunction INIT = GMP.function("__gmpz_init2", "v(ll)");
  private static final NativeFunction CLEAR = GMP.function("__gmpz_clear", "v(l)");
  private static final NativeFunction LIMBS = GMP.function("__gmpz_limbs_write", "p(ll)");
  private static final NativeFunction IMPORT = GMP.function("__gmpz_import", "v(llililp)");
  private static final NativeFunction EXPORT = GMP.function("__gmpz_export", "p(plilill)");

  // A form's composition makes hundreds of these calls, so they take bare addresses.
  private static final MethodHandle SET = quick("set", "v(ll)");
  private static final MethodHandle SET_SMALL = quick("set_si", "v(ll)");
  private static final MethodHandle NEGATE = quick("neg", "v(ll)");
  private static final MethodHandle SWAP = quick("swap", "v(ll)");
  private static final MethodHandle ADD = quick("add", "v(lll)");
  private static final MethodHandle SUBTRACT = quick("sub", "v(lll)");
  private static final MethodHandle MULTIPLY = quick("mul", "v(lll)");
  private static final MethodHandle MULTIPLY_SMALL = quick("mul_si", "v(lll)");
  private static final MethodHandle ADD_PRODUCT = quick("addmul", "v(lll)");
  private static final MethodHandle SUBTRACT_PRODUCT = quick("submul", "v(lll)");
  private static final MethodHandle ADD_MULTIPLE = quick("addmul_ui", "v(lll)");
  private static final MethodHandle SUBTRACT_MULTIPLE = quick("submul_ui", "v(lll)");
  private static final MethodHandle DIVIDE_EXACTLY = quick("divexact", "v(lll)");
  private static final MethodHandle DIVIDE = quick("fdiv_q", "v(lll)");
  private static final MethodHandle REDUCE = quick("fdiv_r", "v(lll)");
  private static final MethodHandle SHIFT_RIGHT = quick("fdiv_q_2exp", "v(lll)");
  private static final MethodHandle GCD = quick("gcdext", "v(lllll)");
  private static final MethodHandle COMPARE = quick("cmp", "i(ll)");
  private static final MethodHandle COMPARE_SMALL = quick("cmp_si", "i(ll)");
  private static final MethodHandle DIGITS = quick("sizeinbase", "l(li)");
  private static final MethodHandle LOW_WORD = quick("get_ui", "l(l)");

  private final NativeMemory memory;
  private final long at;
  private final long limbs;

  /** With room for every value that it will have, so that GMP never moves it and leaves a copy. */
  Mpz(NativeMemory memory, int bits) {
    this.memory = memory;
    this.at = memory.allocate(STRUCT_BYTES).address();
    this.limbs = Math.ceilDiv(bits, Long.SIZE);
    INIT.run(at, limbs * Long.SIZE);
  }

  private static MethodHandle quick(String name, String signature) {
    return GMP.handle("__gmpz_" + name, signature, Linker.Option.critical(false)).orElseThrow();
  }

  Mpz set(byte[] magnitude) {
    IMPORT.run(at, (long) magnitude.length, 1, 1L, 1, 0L, memory.copyOf(magnitude));
    return this;
  }

  Mpz set(BigInteger value) {
    set(value.abs().toByteArray());
    return value.signum() < 0 ? negate() : this;
  }

  Mpz set(Mpz other) {
    return run(SET, other.at);
  }

  Mpz set(long value) {
    return run(SET_SMALL, value);
  }

  Mpz negate() {
    return run(NEGATE, at);
  }

  Mpz swap(Mpz other) {
    return run(SWAP, other.at);
  }

  Mpz sum(Mpz x, Mpz y) {
    return run(ADD, x.at, y.at);
  }

  Mpz difference(Mpz x, Mpz y) {
    return run(SUBTRACT, x.at, y.at);
  }

  Mpz product(Mpz x, Mpz y) {
    return run(MULTIPLY, x.at, y.at);
  }

  Mpz product(Mpz x, long y) {
    return run(MULTIPLY_SMALL, x.at, y);
  }

  Mpz addProduct(Mpz x, Mpz y) {
    return run(ADD_PRODUCT, x.at, y.at);
  }

  Mpz addProduct(Mpz x, long y) {
    return y < 0 ? run(SUBTRACT_MULTIPLE, x.at, -y) : run(ADD_MULTIPLE, x.at, y);
  }

  Mpz subtractProduct(Mpz x, Mpz y) {
    return run(SUBTRACT_PRODUCT, x.at, y.at);
  }

  Mpz exactQuotient(Mpz x, Mpz divisor) {
    return run(DIVIDE_EXACTLY, x.at, divisor.at);
  }

  /** Rounded down. */
  Mpz quotient(Mpz x, Mpz divisor) {
    return run(DIVIDE, x.at, divisor.at);
  }

  Mpz mod(Mpz modulus) {
    return run(REDUCE, at, modulus.at);
  }

  Mpz shiftedRight(Mpz x, int bits) {
    return run(SHIFT_RIGHT, x.at, bits);
  }

  /** Sets this to gcd(x, y) = s x + t y, and gives t if it is wanted. */
  Mpz gcd(Mpz x, Mpz y, Mpz s, @Nullable Mpz t) {
    try {
      GCD.invokeExact(at, s.at, t == null ? 0L : t.at, x.at, y.at);
      return this;
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  int compareTo(Mpz other) {
    return compare(COMPARE, other.at);
  }

  int compareTo(long other) {
    return compare(COMPARE_SMALL, other);
  }

  /** Of the magnitude; zero has one. */
  int bits() {
    try {
      return (int) (long) DIGITS.invokeExact(at, 2);
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  /** Of the magnitude. */
  long lowWord() {
    try {
      return (long) LOW_WORD.invokeExact(at);
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  /** The magnitude at a fixed width, for the caller to wipe. */
  byte[] bytes(int width) {
    MemorySegment buffer = memory.allocate(width);
    EXPORT.pointer(buffer.asSlice(width - Math.ceilDiv(bits(), Byte.SIZE)), 0L, 1, 1L, 1, 0L, at);
    return buffer.toArray(JAVA_BYTE);
  }

  /** Declares the value public. */
  BigInteger reveal() {
    return new BigInteger(Integer.signum(compareTo(0)), bytes(Math.ceilDiv(bits(), Byte.SIZE)));
  }

  private Mpz run(MethodHandle function, long x) {
    try {
      function.invokeExact(at, x);
      return this;
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  private Mpz run(MethodHandle function, long x, long y) {
    try {
      function.invokeExact(at, x, y);
      return this;
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  private int compare(MethodHandle function, long other) {
    try {
      return (int) function.invokeExact(at, other);
    } catch (Throwable e) {
      throw failed(e);
    }
  }

  private static IllegalStateException failed(Throwable cause) {
    return new IllegalStateException("a call to GMP failed", cause);
  }

  /** Once only, and before its memory is closed. */
  @Override
  public void close() {
    LIMBS.pointer(at, limbs).reinterpret(limbs * Long.BYTES).fill((byte) 0);
    CLEAR.run(at);
  }
}
