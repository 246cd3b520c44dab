package org.splitpen.protocol;

/** A holder sent what no honest holder sends. It counts against that holder. */
public final class PeerFault extends ProtocolFailure {
  private final int culprit;
  private final Check check;
  private final String detail;

  public PeerFault(int culprit, Check check) {
    this(culprit, check, "");
  }

  /** {@code detail} names the number or the equation, and has none of the peer's bytes. */
  public PeerFault(int culprit, Check check, String detail) {
    super(
        "holder "
            + culprit
            + " "
            + check.offence()
            + (detail.isEmpty() ? "" : " (" + detail + ")"));
    this.detail = detail;
    this.culprit = culprit;
    this.check = check;
  }

  /** The index of the holder to blame. */
  public int culprit() {
    return culprit;
  }

  public String detail() {
    return detail;
  }

  public Check check() {
    return check;
  }
}
