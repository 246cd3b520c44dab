package org.splitpen.alternatives.integers;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.ffi.NativeFunction;
import org.splitpen.protocol.ffi.NativeLibrary;
import org.splitpen.protocol.ffi.NativeMemory;
import org.splitpen.protocol.secret.Wipeable;

/** libcrypto's integers for one computation, on one thread. Closing this wipes them all. */
public final class Bignums implements Wipeable {
  private static final int BN_FLG_CONSTTIME = 4;

  static final NativeLibrary LIBCRYPTO = NativeLibrary.libcrypto();

  private static final NativeFunction NEW_CONTEXT = LIBCRYPTO.function("BN_CTX_new", "p()");
  private static final NativeFunction FREE_CONTEXT = LIBCRYPTO.function("BN_CTX_free", "v(p)");
  private static final NativeFunction NEW = LIBCRYPTO.function("BN_new", "p()");
  private static final NativeFunction FREE = LIBCRYPTO.function("BN_clear_free", "v(p)");
  private static final NativeFunction READ = LIBCRYPTO.function("BN_bin2bn", "p(pip)");
  private static final NativeFunction SET_FLAGS = LIBCRYPTO.function("BN_set_flags", "v(pi)");
  private static final NativeFunction SET_SIGN = LIBCRYPTO.function("BN_set_negative", "v(pi)");

  final MemorySegment context = NEW_CONTEXT.pointer();
  final NativeMemory memory = new NativeMemory();
  private final List<MemorySegment> numbers = new ArrayList<>();

  /** A big-endian number without a sign. */
  public Bignum of(byte[] magnitude) {
    Bignum number = fresh();
    READ.pointer(memory.copyOf(magnitude), magnitude.length, number.pointer);
    return number;
  }

  public Bignum of(BigInteger value) {
    Bignum number = of(value.abs().toByteArray());
    SET_SIGN.run(number.pointer, value.signum() < 0 ? 1 : 0);
    return number;
  }

  public Bignum of(long value) {
    return of(BigInteger.valueOf(value));
  }

  /** Every number is marked as secret, so that none can take a leaky path by oversight. */
  Bignum fresh() {
    numbers.add(NEW.pointer());
    SET_FLAGS.run(numbers.getLast(), BN_FLG_CONSTTIME);
    return new Bignum(this, numbers.getLast());
  }

  @Override
  public void close() {
    if (memory.isOpen()) {
      numbers.forEach(FREE::run);
      FREE_CONTEXT.run(context);
      memory.close();
    }
  }
}
