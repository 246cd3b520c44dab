package org.splitpen.protocol.xue;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;

/** The cosigner's last step in a batch: M4 to M5 (section 4.4). */
final class Presigning {
  private static final int WEIGHT_BYTES = 16;

  private Presigning() {}

  /** Reads M4, makes check P, and returns the presignatures, whose commitments are M5. */
  static List<CosignerPresignature> accept(Pair pair, byte[] bid, List<Product> products, Reader m4)
      throws PeerFault {
    List<Offer> offers = m4.list(products.size(), () -> Offer.read(m4, pair.curve));
    m4.end();
    try (var secrets = new Secrets()) {
      var a = new ArrayList<SecretScalar>();
      var y = new ArrayList<SecretScalar>();
      for (int i = 0; i < offers.size(); i++) {
        a.add(products.get(i).factor().add(offers.get(i).offset()));
        y.add(products.get(i).share().add(offers.get(i).correction()));
        if (a.get(i).isZero()) {
          throw new PeerFault(m4.sender(), Check.ZERO_NONCE);
        }
      }
      List<SecretScalar> inverses =
          a.stream().map(nonce -> secrets.own(nonce.secretCopy())).toList();
      SecretScalar.invertAll(inverses);
      if (!areConsistent(pair.coordinatorPublicShare(), offers, inverses, y, pair.random)) {
        throw new PeerFault(m4.sender(), Check.PRESIGNATURE);
      }

      SecretScalar x2 = secrets.own(pair.unsealX2());
      var presignatures = new ArrayList<CosignerPresignature>();
      for (int i = 0; i < offers.size(); i++) {
        SecretScalar share = y.get(i).negate().add(x2);
        presignatures.add(
            new CosignerPresignature(new Place(pair, bid, i), a.get(i), inverses.get(i), share));
      }
      return presignatures;
    }
  }

  /**
   * Check P, y G = a Q1' - Q1, for a whole batch: each equation is divided by its a, and they are
   * added with fresh 128-bit weights. Only the weights meet a variable-time multiplication, and by
   * then M4 is fixed.
   */
  static boolean areConsistent(
      Point q1,
      List<Offer> offers,
      List<SecretScalar> inverses,
      List<SecretScalar> y,
      SecureRandom random) {
    Curve curve = q1.curve();
    try (var secrets = new Secrets()) {
      var weights = new ArrayList<Scalar>();
      SecretScalar ofBase = secrets.own(SecretScalar.zero(curve));
      SecretScalar ofQ1 = secrets.own(SecretScalar.zero(curve));
      for (int i = 0; i < offers.size(); i++) {
        weights.add(Scalar.reduce(curve, secrets.draw(WEIGHT_BYTES, random)));
        SecretScalar scaled = secrets.own(inverses.get(i).secretCopy()).multiply(weights.get(i));
        ofBase.addProduct(scaled, y.get(i));
        ofQ1.add(scaled);
      }
      var right = new ArrayList<Point>();
      if (!ofBase.isZero()) {
        right.add(ofBase.timesBase());
      }
      if (!ofQ1.isZero()) {
        right.add(ofQ1.times(q1));
      }
      List<Point> publicFactors = offers.stream().map(Offer::publicFactor).toList();
      return Point.combine(Scalar.of(curve, 0), weights, publicFactors).equals(Point.sum(right));
    }
  }
}
