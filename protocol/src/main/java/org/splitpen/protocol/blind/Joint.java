package org.splitpen.protocol.blind;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.HexFormat;
import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.wire.Writer;

/**
 * What binds one request: the pair, the coordinator's commitment, and then the cosigner's nonce.
 */
record Joint(Pair pair) {
  static final int VERSION = 1;

  Joint(LinkContext context) {
    this(new Pair(Blind.NAME, context));
  }

  Context coordinatorNonce() {
    return new Context(pair.curve, "blind-nonce", COORDINATOR, pair.id());
  }

  Context cosignerNonce(byte[] commitment) {
    return new Context(
        pair.curve,
        "blind-nonce",
        pair.cosigner,
        new Writer().sized(pair.id()).sized(commitment).finish());
  }

  /** Fresh if either holder is honest. */
  String requestId(byte[] commitment, Point ofCosigner) {
    return HexFormat.of()
        .formatHex(
            Transcript.labelled(pair.curve, "blind-request")
                .add(pair.id())
                .add(commitment)
                .add(ofCosigner)
                .toBytes());
  }

  /** R'. Neither holder can steer it, so a zero is nobody's fault. */
  static Point nonce(Point first, Point second) throws OutOfStep {
    return Point.sum(List.of(first, second))
        .filter(it -> !it.xModOrder().isZero())
        .orElseThrow(() -> new OutOfStep(OutOfStep.Reason.DEGENERATE));
  }

  /** Whether s G = m' key + r' nonce: the check of a holder's part, and of the whole answer. */
  static boolean answers(Scalar s, Scalar blinded, Point key, Scalar r, Point nonce) {
    return Point.combine(s.negated(), List.of(blinded, r), List.of(key, nonce)).isEmpty();
  }
}
