package org.splitpen.store.hsm;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/** The C library, for what SoftHSM needs and Java lacks. */
final class Libc {
  private Libc() {}

  static void call(String function, FunctionDescriptor type, Object... arguments) {
    var linker = Linker.nativeLinker();
    var handle = linker.downcallHandle(linker.defaultLookup().findOrThrow(function), type);
    try {
      handle.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("native code cannot throw", e);
    }
  }
}
