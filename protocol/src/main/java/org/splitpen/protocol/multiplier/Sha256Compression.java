package org.splitpen.protocol.multiplier;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.ffi.NativeLibrary;

/**
 * One-block SHA-256 by libcrypto's bare compression function. Its twin is {@link BlockHash#plain}.
 */
final class Sha256Compression extends BlockHash {
  /** Deprecated since OpenSSL 3.0, so some builds lack it. A critical call may use the heap. */
  private static final @Nullable MethodHandle TRANSFORM =
      NativeLibrary.libcrypto()
          .handle("SHA256_Transform", "v(pp)", Linker.Option.critical(true))
          .orElse(null);

  private static final int[] INITIAL = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19
  };
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private static final int CONTEXT_WORDS = 28;

  /** Each block's state. A SHA256_CTX starts with one, and the function touches nothing else. */
  private final int[] states;

  private final int[] initialStates;

  Sha256Compression(Curve curve, int messageBytes, int count) {
    super(curve, messageBytes, count);
    states = new int[count * INITIAL.length + CONTEXT_WORDS];
    initialStates = new int[count * INITIAL.length];
    Arrays.setAll(initialStates, i -> INITIAL[i % INITIAL.length]);
  }

  static boolean suits(Curve curve) {
    return curve.hashBytes() == 32 && TRANSFORM != null;
  }

  /** With nothing between the calls, the processor works on several at once. */
  @Override
  void hashAll(byte[] target) {
    System.arraycopy(initialStates, 0, states, 0, initialStates.length);
    try {
      for (long at = 0; at < blocks.length; at += 64) {
        Objects.requireNonNull(TRANSFORM)
            .invokeExact(
                MemorySegment.ofArray(states).asSlice(at / 2),
                MemorySegment.ofArray(blocks).asSlice(at));
      }
    } catch (Throwable e) {
      throw new IllegalStateException("SHA256_Transform failed", e);
    }
    for (int i = 0; i < initialStates.length; i++) {
      WORD.set(target, Integer.BYTES * i, states[i]);
    }
  }

  @Override
  public void close() {
    super.close();
    Arrays.fill(states, 0);
  }
}
