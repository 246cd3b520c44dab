package org.splitpen.protocol.ffi;

/** A native library is absent or unusable. The message says what to install. */
public final class MissingLibrary extends IllegalStateException {
  public MissingLibrary(String problem, String advice) {
    super(problem + "; install " + advice);
  }
}
