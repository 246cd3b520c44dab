package org.splitpen.alternatives.lindell17;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.math.BigInteger;
import java.util.List;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.alternatives.paillier.Factors;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.alternatives.paillier.ProvenEncryption;
import org.splitpen.alternatives.paillier.ProvenKey;
import org.splitpen.alternatives.paillier.ProvenRing;
import org.splitpen.alternatives.paillier.RingPedersen;
import org.splitpen.alternatives.paillier.Setting;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.rounds.MaterialRound;
import org.splitpen.protocol.rounds.Pair;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Two round trips: the cosigner proves its Nh, and under that the coordinator proves N and ck. */
final class LindellMaterial implements Material {
  private static final int BEGUN = 0;

  /** What the cosigner keeps between the rounds. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  private record Begun(byte[] nonces, RingPedersen ring) {}

  /** The coordinator's N is quick to make, and serves only one key, cosigner and epoch. */
  @Override
  public int parts(boolean atCoordinator) {
    return atCoordinator ? 0 : 2;
  }

  @Override
  public byte[] makePart(Curve curve, int index) {
    return Primes.safe(new Sizes(curve).primeBits());
  }

  @Override
  public Turn<byte[]> offer(LinkContext context, List<byte[]> parts) throws OutOfStep {
    var pair = new Pair(Lindell17.NAME, context);
    var round = new MaterialRound(pair, 0);
    byte[] ours = Transcript.nonce(pair.random);
    return round.ask(
        round.request().bytes(ours),
        (in, kept) -> {
          byte[] nonces = new Writer().bytes(ours).bytes(in.bytes(Transcript.NONCE_BYTES)).finish();
          var ring = ProvenRing.read(in, new Sizes(pair.curve));
          in.end();
          return encryptShare(
              pair, nonces, ring.verify(round.context("ring", pair.cosigner, nonces)), kept);
        });
  }

  private static Turn<byte[]> encryptShare(
      Pair pair, byte[] nonces, RingPedersen theirs, Secrets kept) throws OutOfStep {
    var round = new MaterialRound(pair, 1);
    var sizes = new Sizes(pair.curve);
    Factors factors = kept.own(Factors.generate(sizes));
    var setting = new Setting(sizes, new PaillierKey(factors.modulus()), theirs);
    Context context = round.context("key", COORDINATOR, nonces);
    Writer out = round.request();
    try (var coins = Coins.fresh(pair.curve, pair.random)) {
      ProvenKey.write(out, context, setting, factors, coins);
      SecretInteger x1 = coins.own(SecretInteger.of(coins.own(pair.unsealX1())));
      var proven = ProvenEncryption.of(context, setting, x1, pair.coordinatorPublicShare(), coins);
      proven.write(out, setting);
      byte[] shared = new EncryptedShare(setting.key(), proven.k()).encode();
      return round.ask(
          out,
          kept,
          (in, _) -> {
            in.end();
            return new Turn.Done<>(KeptMaterial.pack(shared, factors));
          });
    }
  }

  @Override
  public Answer answer(LinkContext context, List<byte[]> parts, byte[] message)
      throws ProtocolFailure {
    var pair = new Pair(Lindell17.NAME, context);
    var in = new Reader(message, COORDINATOR);
    var round = MaterialRound.read(pair, in, 2);
    return round.number() == 0 ? proveRing(round, in, parts) : takeShare(round, in);
  }

  private static Answer proveRing(MaterialRound round, Reader in, List<byte[]> primes)
      throws PeerFault {
    Pair pair = round.pair();
    byte[] ours = Transcript.nonce(pair.random);
    byte[] nonces = new Writer().bytes(in.bytes(Transcript.NONCE_BYTES)).bytes(ours).finish();
    in.end();
    Writer out = round.reply().bytes(ours);
    var begun = new Writer().u8(BEGUN).bytes(nonces);
    try (var coins = Coins.fresh(pair.curve, pair.random)) {
      ProvenRing.write(
              out,
              round.context("ring", pair.cosigner, nonces),
              primes.get(0),
              primes.get(1),
              coins)
          .write(begun);
    }
    return new Answer(out.finish(), KeptMaterial.pack(begun.finish(), null));
  }

  private static Answer takeShare(MaterialRound round, Reader in) throws ProtocolFailure {
    Pair pair = round.pair();
    var sizes = new Sizes(pair.curve);
    byte[] shared = KeptMaterial.shared(pair.durable().material());
    if (shared[0] != BEGUN) {
      throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
    }
    Begun begun =
        KeptMaterial.decode(
            shared,
            own -> {
              own.u8();
              return new Begun(
                  own.bytes(2 * Transcript.NONCE_BYTES), RingPedersen.read(own, sizes));
            });
    var proven = ProvenKey.read(in, sizes, begun.ring);
    var encryption = ProvenEncryption.read(in, proven.unverified(), true);
    in.end();
    Context context = round.context("key", COORDINATOR, begun.nonces);
    PaillierKey key = proven.verify(context);
    BigInteger ck =
        encryption.verify(
            context, new Setting(sizes, key, begun.ring), pair.coordinatorPublicShare());
    return new Answer(
        round.reply().finish(), KeptMaterial.pack(new EncryptedShare(key, ck).encode(), null));
  }
}
