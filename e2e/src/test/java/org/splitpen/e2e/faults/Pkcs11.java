package org.splitpen.e2e.faults;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What a server asks of the module. Each thread keeps one session, through every fault. */
final class Pkcs11 {
  /** A function returned something other than CKR_OK. */
  static final class Failure extends RuntimeException {
    Failure(String function, long code) {
      super("%s gave 0x%x".formatted(function, code));
    }
  }

  /** With their places in CK_FUNCTION_LIST. */
  private enum Function {
    C_Initialize(0),
    C_OpenSession(12),
    C_FindObjectsInit(26),
    C_FindObjects(27),
    C_FindObjectsFinal(28),
    C_SignInit(42),
    C_Sign(43);

    final int place;

    Function(int place) {
      this.place = place;
    }
  }

  private static final long CKF_OS_LOCKING_OK = 0x2;
  private static final long CKF_SERIAL_SESSION = 0x4;
  private static final long CKA_CLASS = 0x0;
  private static final long CKA_LABEL = 0x3;
  private static final long CKO_PRIVATE_KEY = 3;
  private static final long CKM_ECDSA = 0x1041;
  private static final int LARGEST_SIGNATURE = 132;
  private static final List<MethodHandle> BY_ARITY =
      IntStream.rangeClosed(0, 5).mapToObj(Pkcs11::downcall).toList();

  @SuppressWarnings("ThreadLocalUsage") // A process has one module.
  private final ThreadLocal<Long> sessions = ThreadLocal.withInitial(this::openSession);

  private final MemorySegment functions;

  Pkcs11(Path module) {
    var memory = Arena.global();
    var list = words(memory, 0);
    invoke(
        SymbolLookup.libraryLookup(module, memory).findOrThrow("C_GetFunctionList"),
        list.address());
    // The pointers follow a version, padded to a word.
    functions = list.get(ADDRESS, 0).reinterpret(Long.BYTES * 69L).asSlice(Long.BYTES);
    call(Function.C_Initialize, words(memory, 0, 0, 0, 0, CKF_OS_LOCKING_OK, 0).address());
  }

  /** The handle of the private key with this label, or 0. */
  long find(String label) {
    long session = sessions.get();
    try (var memory = Arena.ofConfined()) {
      var name = memory.allocateFrom(JAVA_BYTE, label.getBytes(UTF_8));
      long type = words(memory, CKO_PRIVATE_KEY).address();
      var template =
          words(memory, CKA_CLASS, type, Long.BYTES, CKA_LABEL, name.address(), name.byteSize());
      var handle = words(memory, 0);
      call(Function.C_FindObjectsInit, session, template.address(), 2);
      call(Function.C_FindObjects, session, handle.address(), 1, words(memory, 0).address());
      call(Function.C_FindObjectsFinal, session);
      return handle.get(JAVA_LONG, 0);
    }
  }

  byte[] sign(long key, byte[] digest) {
    long session = sessions.get();
    try (var memory = Arena.ofConfined()) {
      long input = memory.allocateFrom(JAVA_BYTE, digest).address();
      var output = memory.allocate(LARGEST_SIGNATURE);
      var length = words(memory, LARGEST_SIGNATURE);
      call(Function.C_SignInit, session, words(memory, CKM_ECDSA, 0, 0).address(), key);
      call(Function.C_Sign, session, input, digest.length, output.address(), length.address());
      return output.asSlice(0, length.get(JAVA_LONG, 0)).toArray(JAVA_BYTE);
    }
  }

  private long openSession() {
    try (var memory = Arena.ofConfined()) {
      var session = words(memory, 0);
      call(Function.C_OpenSession, 0, CKF_SERIAL_SESSION, 0, 0, session.address());
      return session.get(JAVA_LONG, 0);
    }
  }

  private void call(Function function, long... arguments) {
    long code = invoke(functions.getAtIndex(ADDRESS, function.place), arguments);
    if (code != 0) {
      throw new Failure(function.name(), code);
    }
  }

  private static MemorySegment words(Arena memory, long... values) {
    return memory.allocateFrom(JAVA_LONG, values);
  }

  private static long invoke(MemorySegment function, long... arguments) {
    try {
      return (long) BY_ARITY.get(arguments.length).invokeExact(function, arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("native code cannot throw", e);
    }
  }

  private static MethodHandle downcall(int arity) {
    var arguments = Collections.nCopies(arity, JAVA_LONG).toArray(MemoryLayout[]::new);
    return Linker.nativeLinker()
        .downcallHandle(FunctionDescriptor.of(JAVA_LONG, arguments))
        .asSpreader(long[].class, arity);
  }
}
