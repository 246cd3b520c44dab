package org.splitpen.protocol.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;

/** A shared library, loaded for the life of the process. */
public final class NativeLibrary {
  /** The user's configuration may name our own PKCS#11 module, which must not load into us. */
  private static final long OPENSSL_INIT_NO_LOAD_CONFIG = 0x80;

  /** Other threads may still be multiplying while the process exits. */
  private static final long OPENSSL_INIT_NO_ATEXIT = 0x80000;

  private final String name;
  private final String advice;
  private final SymbolLookup symbols;

  private NativeLibrary(String name, String advice, SymbolLookup symbols) {
    this.name = name;
    this.advice = advice;
    this.symbols = symbols;
  }

  public static NativeLibrary libcrypto() {
    var library = open("OpenSSL 3 (Debian: apt install libssl3)", List.of("libcrypto.so.3"));
    library
        .function("OPENSSL_init_crypto", "i(lp)")
        .succeed(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, MemorySegment.NULL);
    return library;
  }

  public static NativeLibrary libsecp256k1() {
    return open(
        "libsecp256k1 0.2 or later, with its ECDH module (Debian 12: apt install libsecp256k1-1)",
        List.of(
            "libsecp256k1.so.6", "libsecp256k1.so.5", "libsecp256k1.so.2", "libsecp256k1.so.1"));
  }

  public static NativeLibrary gmp() {
    return open("GMP 6 (Debian: apt install libgmp10)", List.of("libgmp.so.10"));
  }

  /** One of our own, which the caller can do without. */
  public static Optional<NativeLibrary> ifThere(String file) {
    return load(file).map(found -> new NativeLibrary(file, "a whole Splitpen", found));
  }

  static NativeLibrary open(String advice, List<String> names) {
    return names.stream()
        .flatMap(name -> load(name).map(found -> new NativeLibrary(name, advice, found)).stream())
        .findFirst()
        .orElseThrow(() -> new MissingLibrary("cannot load " + String.join(" or ", names), advice));
  }

  private static Optional<SymbolLookup> load(String name) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
    } catch (IllegalArgumentException absent) {
      return Optional.empty();
    }
  }

  /** A function that must exist; {@link NativeFunction#describe} explains the signature. */
  public NativeFunction function(String symbol, String signature, Linker.Option... options) {
    return find(symbol, signature, options)
        .orElseThrow(() -> new MissingLibrary(name + " lacks " + symbol, advice));
  }

  public Optional<NativeFunction> find(String symbol, String signature, Linker.Option... options) {
    return handle(symbol, signature, options).map(handle -> new NativeFunction(symbol, handle));
  }

  /** A bare handle, for a call too short to afford the boxing of {@link NativeFunction}. */
  public Optional<MethodHandle> handle(String symbol, String signature, Linker.Option... options) {
    FunctionDescriptor descriptor = NativeFunction.describe(signature);
    return symbols
        .find(symbol)
        .map(address -> Linker.nativeLinker().downcallHandle(address, descriptor, options));
  }
}
