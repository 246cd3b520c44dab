package org.splitpen.store.hsm;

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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/** A loaded PKCS#11 module. On 64-bit Linux every argument is a pointer or a CK_ULONG: a long. */
final class Cryptoki {
  /** The functions that we call, with their places in CK_FUNCTION_LIST. */
  enum Op {
    C_Initialize(0),
    C_Finalize(1),
    C_GetSlotList(4),
    C_GetTokenInfo(6),
    C_GetMechanismList(7),
    C_GetMechanismInfo(8),
    C_InitToken(9),
    C_InitPIN(10),
    C_OpenSession(12),
    C_Login(18),
    C_DestroyObject(22),
    C_GetAttributeValue(24),
    C_FindObjectsInit(26),
    C_FindObjects(27),
    C_FindObjectsFinal(28),
    C_EncryptInit(29),
    C_Encrypt(30),
    C_DecryptInit(33),
    C_Decrypt(34),
    C_SignInit(42),
    C_Sign(43),
    C_GenerateKey(58),
    C_GenerateKeyPair(59);

    private final int place;

    Op(int place) {
      this.place = place;
    }
  }

  /** A function returned something other than CKR_OK. */
  static final class Failure extends RuntimeException {
    final long returnValue;

    Failure(Op op, long returnValue) {
      super(op + " gave " + Ck.nameOf(returnValue));
      this.returnValue = returnValue;
    }
  }

  record TokenInfo(long slot, String label, String manufacturer, String serial) {}

  private static final int FUNCTIONS = 68;
  private static final int TOKEN_INFO_BYTES = 208;
  private static final Map<Integer, MethodHandle> BY_ARITY = new ConcurrentHashMap<>();

  private final MemorySegment functions;

  Cryptoki(Path module) {
    try (var memory = new Scratch()) {
      var entry =
          SymbolLookup.libraryLookup(module, Arena.global())
              .find("C_GetFunctionList")
              .orElseThrow();
      var list = memory.allocate(Long.BYTES);
      if (invoke(entry, list.address()) != 0) {
        throw new IllegalArgumentException("no function list");
      }
      // The pointers follow a two-byte version, padded to a word.
      functions = list.get(ADDRESS, 0).reinterpret(Long.BYTES * (FUNCTIONS + 1L)).asSlice(8);
    } catch (IllegalArgumentException | java.util.NoSuchElementException e) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          module + " cannot be loaded as a PKCS#11 module",
          "check the module-path in the HSM's URI");
    }
  }

  void call(Op op, long... arguments) {
    long returnValue = invoke(functions.getAtIndex(ADDRESS, op.place), arguments);
    if (returnValue != 0) {
      throw new Failure(op, returnValue);
    }
  }

  void initialise() {
    try (var memory = new Scratch()) {
      call(Op.C_Initialize, memory.longs(0, 0, 0, 0, Ck.CKF_OS_LOCKING_OK, 0).address());
    }
  }

  /** Ends every session. A module whose device has gone may refuse, which changes nothing. */
  void finalise() {
    var _ = invoke(functions.getAtIndex(ADDRESS, Op.C_Finalize.place), 0);
  }

  List<TokenInfo> tokens() {
    try (var memory = new Scratch()) {
      var count = memory.longs(0);
      call(Op.C_GetSlotList, 1, 0, count.address());
      var slots = memory.allocate(Long.BYTES * (count.get(JAVA_LONG, 0) + 1));
      call(Op.C_GetSlotList, 1, slots.address(), count.address());
      var tokens = new ArrayList<TokenInfo>();
      for (long i = 0; i < count.get(JAVA_LONG, 0); i++) {
        long slot = slots.getAtIndex(JAVA_LONG, i);
        var info = memory.allocate(TOKEN_INFO_BYTES);
        call(Op.C_GetTokenInfo, slot, info.address());
        tokens.add(new TokenInfo(slot, text(info, 0, 32), text(info, 32, 32), text(info, 80, 16)));
      }
      return tokens;
    }
  }

  List<Long> mechanisms(long slot) {
    try (var memory = new Scratch()) {
      var count = memory.longs(0);
      call(Op.C_GetMechanismList, slot, 0, count.address());
      var types = memory.allocate(Long.BYTES * (count.get(JAVA_LONG, 0) + 1));
      call(Op.C_GetMechanismList, slot, types.address(), count.address());
      return LongStream.of(types.toArray(JAVA_LONG))
          .limit(count.get(JAVA_LONG, 0))
          .boxed()
          .toList();
    }
  }

  private static String text(MemorySegment info, int offset, int length) {
    return new String(info.asSlice(offset, length).toArray(JAVA_BYTE), UTF_8).trim();
  }

  private static long invoke(MemorySegment function, long... arguments) {
    MethodHandle handle = BY_ARITY.computeIfAbsent(arguments.length, Cryptoki::downcall);
    try {
      return (long) handle.invokeExact(function, arguments);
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
