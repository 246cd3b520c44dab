package org.splitpen.alternatives.lindell17;

import java.math.BigInteger;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.wire.Writer;

/** The material that both holders know: the coordinator's N, and ck = Enc(x1). */
record EncryptedShare(PaillierKey key, BigInteger ck) {
  /** The first byte. Between its two rounds, a cosigner keeps other material. */
  static final int FINISHED = 1;

  static EncryptedShare decode(byte[] shared, Curve curve) throws OutOfStep {
    if (shared[0] != FINISHED) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_MATERIAL);
    }
    return KeptMaterial.decode(
        shared,
        in -> {
          in.u8();
          var key = PaillierKey.read(in, new Sizes(curve));
          return new EncryptedShare(key, key.readCiphertext(in, "ck"));
        });
  }

  byte[] encode() {
    var out = new Writer().u8(FINISHED);
    key.write(out);
    key.writeCiphertext(out, ck);
    return out.finish();
  }
}
