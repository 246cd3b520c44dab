package org.splitpen.protocol.link;

/** What a protocol's {@link KeyState} means to a party, and what an administrator can do to it. */
public interface StateRules {
  /** For a key that has just been made. */
  byte[] initial();

  Standing standing(byte[] state);

  Outcome act(String action, byte[] state);

  /** What comes of a named action. */
  sealed interface Outcome {}

  /** {@code detail} is for the audit log. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Done(byte[] state, String detail) implements Outcome {}

  /** {@code reason} follows "the key NAME" in a sentence. */
  record Refused(String reason, String next) implements Outcome {}
}
