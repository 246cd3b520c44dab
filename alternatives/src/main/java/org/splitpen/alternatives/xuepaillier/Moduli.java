package org.splitpen.alternatives.xuepaillier;

import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.alternatives.paillier.RingPedersen;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * The material that both holders know: the cosigner's N, and each one's ring-Pedersen parameters.
 */
record Moduli(PaillierKey key, RingPedersen ofCoordinator, RingPedersen ofCosigner) {
  static Moduli read(Reader in, Sizes sizes) throws PeerFault {
    return new Moduli(
        PaillierKey.read(in, sizes), RingPedersen.read(in, sizes), RingPedersen.read(in, sizes));
  }

  byte[] encode() {
    var out = new Writer();
    key.write(out);
    ofCoordinator.write(out);
    ofCosigner.write(out);
    return out.finish();
  }
}
