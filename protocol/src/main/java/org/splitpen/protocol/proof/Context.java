package org.splitpen.protocol.proof;

import org.splitpen.protocol.curve.Curve;

/** Who commits or proves, for what purpose, and where. Neither is valid in any other context. */
public final class Context {
  private final Curve curve;
  private final String purpose;
  private final int author;
  private final byte[] scope;

  /** The scope is the run id or the bid, followed by whatever else the purpose binds. */
  public Context(Curve curve, String purpose, int author, byte[] scope) {
    this.curve = curve;
    this.purpose = purpose;
    this.author = author;
    this.scope = scope.clone();
  }

  public int author() {
    return author;
  }

  public Transcript transcript(String label) {
    return Transcript.labelled(curve, label + "/" + purpose).add(scope).add(author);
  }
}
