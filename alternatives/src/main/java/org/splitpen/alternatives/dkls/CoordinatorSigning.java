package org.splitpen.alternatives.dkls;

import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.rounds.SingleUse;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's steps of one signature: 1, 3 and the end of 4. */
final class CoordinatorSigning extends SingleUse<Triple> {
  CoordinatorSigning(CoordinatorEnd end, Place place, Triple triple) throws OutOfStep {
    super(end, place, triple);
  }

  @Override
  public boolean letsCosignerFinish() {
    return true;
  }

  @Override
  protected Turn<Signature> sign(Triple triple, Asked asked, Secrets kept) throws OutOfStep {
    Curve curve = pair.curve;
    return end.ask(
        place.header(),
        asked.request(place, new byte[0]),
        CosignerPresignature.replyBytes(curve),
        kept,
        (reply, secrets) -> {
          Point base = reply.point(curve);
          List<Scalar> f = reply.list(Triple.SIZE, () -> reply.scalar(curve));
          reply.end();
          return respond(triple, asked, base, f, secrets);
        });
  }

  private Turn<Signature> respond(
      Triple triple, Asked asked, Point base, List<Scalar> f, Secrets secrets) throws OutOfStep {
    Curve curve = pair.curve;
    var pads = new Pads(place, asked);
    SecretScalar k1 = secrets.own(draw("k1", asked, base));
    SecretScalar phi = secrets.own(draw("phi", asked, base));
    Point partial = k1.times(base);
    if (k1.add(pads.nonceOffset(partial)).isZero()) {
      throw new OutOfStep(OutOfStep.Reason.DEGENERATE);
    }
    Point nonce = k1.times(base);
    Scalar r = Nonce.r(nonce);
    SecretScalar inverse = secrets.own(k1.secretCopy()).invert();
    List<SecretScalar> p =
        List.of(
            secrets.own(phi.secretCopy()).add(inverse),
            secrets.own(pair.unsealX1()).multiply(inverse),
            inverse);
    SecretScalar a0 = triple.share(0, p.get(0), f.get(0));
    SecretScalar c1 = triple.share(1, p.get(1), f.get(1)).add(triple.share(2, p.get(2), f.get(2)));
    SecretScalar ofBase = secrets.own(phi.secretCopy()).multiply(k1).add(Scalar.of(curve, 1));
    Scalar n1 =
        pads.of("g1", ofBase, secrets.own(a0.secretCopy()).negate(), nonce).add(phi).reveal();
    Scalar n2 =
        pads.of("g2", secrets.own(c1.secretCopy()).negate(), a0, pair.publicKey())
            .addProduct(Scalar.ofDigest(curve, asked.digest()), a0)
            .addProduct(r, c1)
            .reveal();
    var proof = NonceProof.of(pads.proofContext(), k1, base, nonce, pair.random);
    Writer out =
        new Response(partial, proof, triple.differences(p), n1, n2)
            .write(place.secondHeader().request(Response.bytes(curve)));
    return end.<Signature>ask(
            place.secondHeader(),
            out,
            curve.scalarBytes(),
            new Secrets(),
            (reply, _) -> {
              Scalar s = reply.scalar(curve);
              reply.end();
              return new Turn.Done<>(
                  Signature.verified(pair.publicKey(), asked.digest(), r, s)
                      .orElseThrow(() -> new PeerFault(pair.cosigner, Check.SIGNATURE)));
            })
        .releasing(r);
  }

  private SecretScalar draw(String label, Asked asked, Point base) {
    return place.bind(end.hedged(label)).add(asked.digest()).add(base).toSecretScalar();
  }
}
