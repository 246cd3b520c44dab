package org.splitpen.protocol.ot;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator in the base OTs (section 3.2). It does the same work whatever Delta is. */
public final class BaseOtChooser implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final BaseOt ot;
  private final long[] delta;
  private final List<SecretScalar> keys = new ArrayList<>();
  private final List<BaseOt.Pair> sent;

  /** Draws Delta, and writes r[0] and r[1] for each of its bits. */
  public BaseOtChooser(Curve curve, byte[] sid, SecureRandom random, Writer out) {
    ot = new BaseOt(curve, sid);
    delta = secrets.own(new long[ot.parameters.rowWords()]);
    ByteBuffer.wrap(secrets.draw(Long.BYTES * delta.length, random)).asLongBuffer().get(delta);
    var uniform = new ArrayList<byte[]>();
    for (int i = 0; i < ot.parameters.lambda(); i++) {
      keys.add(secrets.own(SecretScalar.random(curve, random)));
      uniform.add(secrets.draw(curve.wideBytes(), random));
    }
    sent = ot.forEach(i -> pair(i, uniform.get(i)));
    sent.forEach(pair -> pair.write(out));
  }

  BaseOt.Pair pair(int i, byte[] uniform) {
    long d = BitMatrix.bitMask(delta, i);
    Point unchosen = ot.toCurve(uniform);
    Point chosen =
        Point.sum(List.of(keys.get(i).timesBase(), ot.offset(i, d & 1, unchosen).negated()))
            .orElseThrow();
    return new BaseOt.Pair(chosen.unless(d, unchosen), unchosen.unless(d, chosen));
  }

  /** Takes the cosigner's reply, and closes this object. */
  public CoordinatorSeeds finish(Reader in) throws PeerFault {
    try (secrets) {
      // Every point is checked first: refusing only a bad B[d] would tell the cosigner d.
      List<BaseOt.Pair> replies = ot.read(in);
      byte[][] seeds = ot.forEach(i -> seed(i, replies.get(i))).toArray(byte[][]::new);
      return new CoordinatorSeeds(ot.parameters, delta.clone(), seeds);
    }
  }

  byte[] seed(int i, BaseOt.Pair reply) {
    try (var scratch = new Secrets()) {
      // The library's time to read a point depends on the point, so it reads both.
      long d = BitMatrix.bitMask(delta, i);
      byte[] shared = scratch.own(keys.get(i).sharedSecret(reply.zero()));
      byte[] other = scratch.own(keys.get(i).sharedSecret(reply.one()));
      for (int k = 0; k < shared.length; k++) {
        shared[k] ^= (byte) ((shared[k] ^ other[k]) & d);
      }
      return ot.seed(i, d & 1, sent.get(i), reply, shared);
    }
  }

  @Override
  public void close() {
    secrets.close();
  }
}
