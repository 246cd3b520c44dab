package org.splitpen.protocol.rounds;

import java.security.SecureRandom;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A party's nonce point, R1 or A, with its proof of knowledge. */
public record Nonce(Point point, Proof proof) {
  public static Nonce of(Context context, SecretScalar k, SecureRandom random) {
    Point point = k.timesBase();
    return new Nonce(point, Proof.of(context, k, point, random));
  }

  public static Nonce read(Reader in, Curve curve) throws PeerFault {
    return new Nonce(in.point(curve), Proof.read(in, curve));
  }

  public static int bytes(Curve curve) {
    return curve.pointBytes() + Proof.bytes(curve);
  }

  public byte[] encode() {
    return new Writer(bytes(point.curve())).point(point).bytes(proof.encode()).finish();
  }

  /** Checks the proof, and returns r = xr(k times this point). */
  public Scalar combineWith(SecretScalar k, Context context, int author) throws ProtocolFailure {
    if (!proof.proves(context, point)) {
      throw new PeerFault(author, Check.NONCE_PROOF);
    }
    return r(k.times(point));
  }

  /** Neither party can steer R, so a zero is nobody's fault. */
  public static Scalar r(Point joint) throws OutOfStep {
    Scalar r = joint.xModOrder();
    if (r.isZero()) {
      throw new OutOfStep(OutOfStep.Reason.DEGENERATE);
    }
    return r;
  }
}
