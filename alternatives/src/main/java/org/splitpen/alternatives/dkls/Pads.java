package org.splitpen.alternatives.dkls;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.ArrayList;
import org.splitpen.protocol.curve.AnyScalar;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.secret.Secrets;

/** The hashes of one signature. A pad comes out right only if the other party's inputs agreed. */
record Pads(Place place, Asked asked) {
  /** Hq("R", R'). */
  Scalar nonceOffset(Point partial) {
    return transcript("R").add(partial).toScalar();
  }

  Context proofContext() {
    return place.context("dkls-nonce", COORDINATOR, asked.digest());
  }

  /** Hq(label, g G + k P). */
  SecretScalar of(String label, AnyScalar g, AnyScalar k, Point point) {
    var terms = new ArrayList<Point>();
    if (!g.isZero()) {
      terms.add(g.timesBase());
    }
    if (!k.isZero()) {
      terms.add(k.times(point));
    }
    try (var secrets = new Secrets()) {
      return transcript(label)
          .add(secrets.own(Point.sum(terms).map(Point::encode).orElse(new byte[0])))
          .toSecretScalar();
    }
  }

  private Transcript transcript(String label) {
    return place.context("dkls", COORDINATOR, asked.digest()).transcript(label);
  }
}
