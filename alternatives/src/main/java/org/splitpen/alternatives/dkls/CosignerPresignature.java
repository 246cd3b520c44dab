package org.splitpen.alternatives.dkls;

import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SigningRound;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's step 2. */
record CosignerPresignature(CosignerEnd end, Place place, Triple triple) implements SigningRound {
  static int replyBytes(Curve curve) {
    return curve.pointBytes() + Triple.SIZE * curve.scalarBytes();
  }

  @Override
  public Decoded read(Reader in) throws PeerFault {
    Asked asked = Asked.read(in);
    return new Decoded(asked, () -> sendNonce(asked));
  }

  private SigningAnswer sendNonce(Asked asked) throws OutOfStep {
    Pair pair = end.pair;
    try (var k2 = SecretScalar.random(pair.curve, pair.random);
        SecretScalar share = pair.unsealX2()) {
      Point base = k2.timesBase();
      SecretScalar inverse = k2.invert();
      Writer reply = place.header().reply(replyBytes(pair.curve)).point(base);
      triple.differences(List.of(inverse, inverse, share.multiply(inverse))).forEach(reply::scalar);
      end.awaitSecond(
          new CosignerFinishing(place, asked, base, inverse.secretCopy(), triple.copy()));
      return new SigningAnswer.Interim(reply.finish());
    }
  }

  @Override
  public void close() {
    triple.close();
  }
}
