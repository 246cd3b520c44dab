package org.splitpen.protocol.link;

/** What a cosigner that consents says to one message of a signature. */
public sealed interface SigningAnswer permits SigningAnswer.Interim, PartialSignature {
  /** The message for the coordinator. */
  byte[] reply();

  /** An answer from which no signature can be made yet, and which so needs no record. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  record Interim(byte[] reply) implements SigningAnswer {}
}
