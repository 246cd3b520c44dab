package org.splitpen.alternatives.xuecl;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.function.Consumer;
import java.util.function.Function;
import org.splitpen.alternatives.classgroup.ClKey;
import org.splitpen.alternatives.classgroup.ClassGroup;
import org.splitpen.alternatives.classgroup.ProvenClAffine;
import org.splitpen.alternatives.classgroup.ProvenClEncryption;
import org.splitpen.alternatives.classgroup.ProvenClKey;
import org.splitpen.alternatives.homomorphic.Lengths;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Writer;

/** Opens a link in two round trips: a joint seed for the group, and then the cosigner's key. */
final class ClMultiplier implements Multiplier {
  private static final int SEED_BYTES = Transcript.NONCE_BYTES;

  @Override
  public <T> Turn<T> open(
      CoordinatorEnd end, Secrets kept, Function<Multiplier.Coordinator, T> ready)
      throws OutOfStep {
    Pair pair = end.pair;
    byte[] sid = end.sid();
    byte[] ours = Transcript.nonce(pair.random);
    byte[] blind = Transcript.nonce(pair.random);
    Writer commitment =
        step(sid, 0)
            .request(pair.curve.hashBytes())
            .bytes(Commitment.to(context(pair, COORDINATOR, sid), ours, blind));
    return end.ask(
        step(sid, 0),
        commitment,
        SEED_BYTES,
        kept,
        (reply, secrets) -> {
          byte[] theirs = reply.bytes(SEED_BYTES);
          reply.end();
          Writer opening = step(sid, 1).request(2 * SEED_BYTES).bytes(ours).bytes(blind);
          return end.ask(
              step(sid, 1),
              opening,
              ProvenClKey.BYTES,
              secrets,
              (last, _) -> {
                ClassGroup group = group(pair, sid, ours, theirs);
                var proven = ProvenClKey.read(last, group);
                last.end();
                return new Turn.Done<>(
                    ready.apply(
                        new ClEvaluator(
                            end, proven.verify(context(pair, pair.cosigner, sid), group))));
              });
        });
  }

  @Override
  public void accept(CosignerEnd end, byte[] sid, Consumer<Multiplier.Cosigner> ready)
      throws OutOfStep {
    Pair pair = end.pair;
    end.await(
        step(sid, 0),
        pair.curve.hashBytes(),
        new Secrets(),
        (first, kept) -> {
          byte[] commitment = first.bytes(pair.curve.hashBytes());
          first.end();
          byte[] ours = Transcript.nonce(pair.random);
          end.await(
              step(sid, 1),
              2 * SEED_BYTES,
              kept,
              (opening, _) -> {
                byte[] theirs = opening.bytes(SEED_BYTES);
                byte[] blind = opening.bytes(SEED_BYTES);
                opening.end();
                if (!Commitment.opens(commitment, context(pair, COORDINATOR, sid), theirs, blind)) {
                  throw new PeerFault(COORDINATOR, Check.SEED_OPENING);
                }
                return sendKey(end, sid, group(pair, sid, theirs, ours), ready);
              });
          return step(sid, 0).reply(SEED_BYTES).bytes(ours);
        });
  }

  private static Writer sendKey(
      CosignerEnd end, byte[] sid, ClassGroup group, Consumer<Multiplier.Cosigner> ready)
      throws OutOfStep {
    Pair pair = end.pair;
    try (var coins = Coins.fresh(pair.curve, pair.random)) {
      SecretInteger sk = ClKey.SECRETS.draw(coins);
      var proven = ProvenClKey.of(context(pair, pair.cosigner, sid), group, sk, coins);
      ready.accept(
          new ClDecryptor(end, new ClKey(group, proven.pk()), end.lifetime.keep(sk.copy())));
      Writer out = step(sid, 1).reply(ProvenClKey.BYTES);
      proven.write(out);
      return out;
    }
  }

  static Lengths lengths(Curve curve) {
    return new Lengths(ProvenClEncryption.bytes(curve), ProvenClAffine.bytes(curve));
  }

  private static ClassGroup group(Pair pair, byte[] sid, byte[] ofCoordinator, byte[] ofCosigner) {
    return new ClassGroup(
        pair.curve,
        Transcript.labelled(pair.curve, "cl-seed")
            .add(sid)
            .add(ofCoordinator)
            .add(ofCosigner)
            .toBytes());
  }

  private static Header step(byte[] sid, int number) {
    return Header.of(Header.Kind.SET_UP, sid, number);
  }

  private static Context context(Pair pair, int author, byte[] sid) {
    return new Context(pair.curve, "class-group", author, sid);
  }
}
