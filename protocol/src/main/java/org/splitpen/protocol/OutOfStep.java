package org.splitpen.protocol;

/**
 * A failure of the transport class: a restart, a retry or a race explains it, so it never counts
 * against anyone. Drop what was in flight, and retry where that can help.
 */
public final class OutOfStep extends ProtocolFailure {
  /** What did not line up. */
  public enum Reason {
    OTHER_VERSION("the message is of another protocol version"),
    OTHER_KEY("the message is for another key, epoch or run"),
    OTHER_MATERIAL("the two holders have different material for the key"),
    FROZEN("the key is frozen"),
    OUT_OF_ORDER("the message is repeated or out of order"),
    UNKNOWN_LINK("the message is for another link"),
    UNKNOWN_BATCH("the batch is finished, dropped or unknown"),
    UNKNOWN_PRESIGNATURE("the presignature is spent, dropped or unknown"),
    CLOSED("the link is closed"),
    NO_MEMORY("the batch does not fit in the memory allowed for presigning"),
    DEGENERATE("a random value came out as zero");

    private final String text;

    Reason(String text) {
      this.text = text;
    }
  }

  private final Reason reason;

  public OutOfStep(Reason reason) {
    super(reason.text);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
