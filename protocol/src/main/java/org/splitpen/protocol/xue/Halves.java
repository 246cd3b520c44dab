package org.splitpen.protocol.xue;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.Arrays;
import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Lifetime;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;

/**
 * Presignatures of xue-ot as bytes, for a smart card. This is the one way by which they leave a
 * link, and it spends them there.
 */
public final class Halves {
  private Halves() {}

  /** Ends the link. Each is bid, i, f, a, 1/a, x2'/a and the opening, which {@code owner} wipes. */
  public static List<byte[]> ofCosigner(CosignerLink link, Secrets owner) throws OutOfStep {
    return ((CosignerEnd) link)
        .drain(owner).stream().map(it -> owner.own(((CosignerPresignature) it).export())).toList();
  }

  /** bid, i, f and x1', for the caller to seal and wipe. */
  public static byte[] ofCoordinator(Presignature presignature) throws OutOfStep {
    return ((CoordinatorPresignature) presignature).export();
  }

  /** Begins a signature from what {@link #ofCoordinator} gave. Its k1 is as fresh as any. */
  public static Begun sign(LinkContext context, byte[] half, byte[] digest) throws ProtocolFailure {
    var pair = new Pair(Protocols.DEFAULT, context);
    var in = new Reader(half, COORDINATOR);
    byte[] bid = in.bytes(pair.curve.hashBytes());
    var place = new Place(pair, bid, in.u32());
    byte[] commitment = in.bytes(pair.curve.hashBytes());
    try (var secrets = new Secrets()) {
      SecretScalar factor =
          SecretScalar.importFrom(pair.curve, secrets.own(in.bytes(in.remaining())));
      var end = new CoordinatorEnd(pair, new Lifetime(), bid);
      return new Begun(
          end,
          place,
          (Turn.Send<Signature>)
              new CoordinatorPresignature(end, place, factor, commitment).sign(digest, ""));
    }
  }

  /** A signature that waits for the card's answer. */
  public record Begun(CoordinatorEnd end, Place place, Turn.Send<Signature> turn)
      implements Wipeable {
    /** R1 with its proof. */
    public byte[] nonce() {
      byte[] message = turn.message();
      return Arrays.copyOfRange(
          message, message.length - Nonce.bytes(end.pair.curve), message.length);
    }

    /** Takes s2 and the opening, once. The result is verified. */
    public Signature finish(byte[] answer) throws ProtocolFailure {
      return ((Turn.Done<Signature>)
              turn.receive(place.header().reply(answer.length).bytes(answer).finish()))
          .value();
    }

    @Override
    public void close() {
      end.lifetime.close();
    }
  }
}
