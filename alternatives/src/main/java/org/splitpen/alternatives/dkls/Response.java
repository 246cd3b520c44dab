package org.splitpen.alternatives.dkls;

import java.util.List;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * The coordinator's message in step 3.
 *
 * @param partial R'
 */
record Response(Point partial, NonceProof proof, List<Scalar> e, Scalar n1, Scalar n2) {
  static int bytes(Curve curve) {
    return 2 * curve.pointBytes() + (3 + Triple.SIZE) * curve.scalarBytes();
  }

  static Response read(Reader in, Curve curve) throws PeerFault {
    return new Response(
        in.point(curve),
        new NonceProof(in.point(curve), in.scalar(curve)),
        in.list(Triple.SIZE, () -> in.scalar(curve)),
        in.scalar(curve),
        in.scalar(curve));
  }

  Writer write(Writer out) {
    out.point(partial).point(proof.announcement()).scalar(proof.response());
    e.forEach(out::scalar);
    return out.scalar(n1).scalar(n2);
  }
}
