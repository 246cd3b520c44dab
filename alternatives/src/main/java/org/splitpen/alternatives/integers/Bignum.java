package org.splitpen.alternatives.integers;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.splitpen.alternatives.integers.Bignums.LIBCRYPTO;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.function.Consumer;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ffi.NativeFunction;
import org.splitpen.protocol.secret.Secrets;

/** An immutable integer in libcrypto, which may be secret. It ends with its {@link Bignums}. */
public final class Bignum {
  private static final NativeFunction ADD = LIBCRYPTO.function("BN_add", "i(ppp)");
  private static final NativeFunction SUBTRACT = LIBCRYPTO.function("BN_sub", "i(ppp)");
  private static final NativeFunction MULTIPLY = LIBCRYPTO.function("BN_mul", "i(pppp)");
  private static final NativeFunction DIVIDE = LIBCRYPTO.function("BN_div", "i(ppppp)");
  private static final NativeFunction REDUCE = LIBCRYPTO.function("BN_nnmod", "i(pppp)");
  private static final NativeFunction INVERT = LIBCRYPTO.function("BN_mod_inverse", "p(pppp)");
  private static final NativeFunction POWER =
      LIBCRYPTO.function("BN_mod_exp_mont_consttime", "i(pppppp)");
  private static final NativeFunction BITS = LIBCRYPTO.function("BN_num_bits", "i(p)");
  private static final NativeFunction IS_NEGATIVE = LIBCRYPTO.function("BN_is_negative", "i(p)");
  private static final NativeFunction WRITE = LIBCRYPTO.function("BN_bn2binpad", "i(ppi)");

  final MemorySegment pointer;
  private final Bignums owner;

  Bignum(Bignums owner, MemorySegment pointer) {
    this.owner = owner;
    this.pointer = pointer;
  }

  public Bignum plus(Bignum other) {
    return result(it -> ADD.succeed(it, pointer, other.pointer));
  }

  public Bignum plus(BigInteger other) {
    return plus(owner.of(other));
  }

  public Bignum minus(Bignum other) {
    return result(it -> SUBTRACT.succeed(it, pointer, other.pointer));
  }

  public Bignum minus(BigInteger other) {
    return minus(owner.of(other));
  }

  public Bignum times(Bignum other) {
    return result(it -> MULTIPLY.succeed(it, pointer, other.pointer, owner.context));
  }

  public Bignum times(BigInteger other) {
    return times(owner.of(other));
  }

  public Bignum dividedBy(Bignum divisor) {
    return result(it -> DIVIDE.succeed(it, NULL, pointer, divisor.pointer, owner.context));
  }

  public Bignum mod(Bignum modulus) {
    return result(it -> REDUCE.succeed(it, pointer, modulus.pointer, owner.context));
  }

  public Bignum mod(BigInteger modulus) {
    return mod(owner.of(modulus));
  }

  public Bignum inverseMod(Bignum modulus) {
    return result(it -> INVERT.pointer(it, pointer, modulus.pointer, owner.context));
  }

  /** In a time that depends on lengths alone. The modulus is odd, and the exponent has no sign. */
  public Bignum power(Bignum exponent, Bignum modulus) {
    MemorySegment base = mod(modulus).pointer;
    return result(
        it -> POWER.succeed(it, base, exponent.pointer, modulus.pointer, owner.context, NULL));
  }

  public SecretScalar modOrder(Curve curve) {
    try (var secrets = new Secrets()) {
      return SecretScalar.reduce(
          curve, secrets.own(mod(curve.order().value()).bytes(curve.scalarBytes())));
    }
  }

  /** The magnitude at a fixed width, for the caller to wipe. */
  public byte[] bytes(int width) {
    MemorySegment buffer = owner.memory.allocate(width);
    if (WRITE.integer(pointer, buffer, width) != width) {
      throw new IllegalArgumentException("a number does not fit in " + width + " bytes");
    }
    return buffer.toArray(JAVA_BYTE);
  }

  /** Declares the value public. */
  public BigInteger reveal() {
    int sign = IS_NEGATIVE.integer(pointer) == 0 ? 1 : -1;
    return new BigInteger(sign, bytes((int) BITS.integer(pointer) / Byte.SIZE + 1));
  }

  private Bignum result(Consumer<MemorySegment> computation) {
    Bignum result = owner.fresh();
    computation.accept(result.pointer);
    return result;
  }
}
