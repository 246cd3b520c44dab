package org.splitpen.alternatives.dkls;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SigningRound;
import org.splitpen.protocol.wire.Reader;

/**
 * The cosigner's step 4.
 *
 * @param base K
 * @param inverse 1/k2
 */
record CosignerFinishing(Place place, Asked asked, Point base, SecretScalar inverse, Triple triple)
    implements SigningRound {
  @Override
  public Decoded read(Reader in) throws PeerFault {
    Response response = Response.read(in, base.curve());
    return new Decoded(asked, () -> sign(response));
  }

  private SigningAnswer sign(Response response) throws ProtocolFailure {
    Curve curve = base.curve();
    var pads = new Pads(place, asked);
    Scalar zero = Scalar.of(curve, 0);
    Point nonce =
        Point.combine(
                zero,
                List.of(pads.nonceOffset(response.partial()), Scalar.of(curve, 1)),
                List.of(base, response.partial()))
            .orElseThrow(() -> new OutOfStep(OutOfStep.Reason.DEGENERATE));
    if (!response.proof().proves(pads.proofContext(), base, nonce)) {
      throw new PeerFault(COORDINATOR, Check.NONCE_PROOF);
    }
    Scalar r = Nonce.r(nonce);
    Point key = place.pair.publicKey();
    SecretScalar b0 = share(0, response);
    SecretScalar c2 = share(1, response).add(share(2, response));
    try (SecretScalar u =
            pads.of("g1", zero, b0, nonce).subtract(response.n1()).multiply(inverse).add(b0);
        SecretScalar minusU = u.secretCopy().negate()) {
      Scalar s =
          pads.of("g2", c2, minusU, key)
              .negate()
              .add(response.n2())
              .addProduct(Scalar.ofDigest(curve, asked.digest()), u)
              .addProduct(r, c2)
              .reveal();
      // An s that does not verify would tell the coordinator about our inputs. It goes nowhere.
      if (Signature.verified(key, asked.digest(), r, s).isEmpty()) {
        throw new PeerFault(COORDINATOR, Check.SIGNATURE);
      }
      return new PartialSignature(
          r, base.encode(), place.secondHeader().reply(curve.scalarBytes()).scalar(s).finish());
    }
  }

  private SecretScalar share(int z, Response response) {
    return triple.share(z, response.e().get(z), triple.factor(z));
  }

  @Override
  public void close() {
    inverse.close();
    triple.close();
  }
}
