package org.splitpen.protocol.generation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * The public side of one holder's line f(z) = c + b z: c G, b G and a proof that it knows c. In a
 * refresh there is no room for a c, which would move the key, and the proof is of b.
 */
record Dealing(@Nullable Point constant, Point slope, Proof proof) {
  static Dealing read(Reader in, Proposal run) throws PeerFault {
    Curve curve = run.curve();
    Point constant = run.basis() == null ? in.point(curve) : null;
    return new Dealing(constant, in.point(curve), Proof.read(in, curve));
  }

  static Context context(Proposal run, byte[] runId, int dealer) {
    return new Context(run.curve(), run.basis() == null ? "dealing" : "refresh", dealer, runId);
  }

  byte[] encode() {
    var out = new Writer();
    if (constant != null) {
      out.point(constant);
    }
    return out.point(slope).bytes(proof.encode()).finish();
  }

  /** What the proof is about. */
  Point claim() {
    return constant == null ? slope : constant;
  }

  /** The value, if it is f(index). Otherwise it is wiped, and {@code culprit} is blamed. */
  SecretScalar checked(int index, Optional<SecretScalar> value, int culprit) throws PeerFault {
    if (value.isPresent() && at(index).filter(value.get()::isLogOf).isPresent()) {
      return value.get();
    }
    value.ifPresent(SecretScalar::close);
    throw new PeerFault(culprit, Check.DEALT_SHARE);
  }

  /** f(index) G. */
  Optional<Point> at(int index) {
    var terms = new ArrayList<>(Collections.nCopies(index, slope));
    if (constant != null) {
      terms.add(constant);
    }
    return Point.sum(terms);
  }
}
