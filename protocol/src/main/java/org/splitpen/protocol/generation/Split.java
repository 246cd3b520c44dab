package org.splitpen.protocol.generation;

import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * The importer's one message: its dealing, and each holder's encrypted share (section 2.6). The
 * importer is the coordinator's administrator, so the coordinator answers for what is wrong in it.
 */
final class Split {
  private final Offers offers;
  private final Dealing dealing;
  private final List<byte[]> ciphertexts;

  private Split(Offers offers, Dealing dealing, List<byte[]> ciphertexts) {
    this.offers = offers;
    this.dealing = dealing;
    this.ciphertexts = ciphertexts;
  }

  static Split proven(
      Offers offers, SecretScalar x, Point slope, List<byte[]> ciphertexts, SecureRandom random) {
    Point publicKey = x.timesBase();
    Proof proof = Proof.of(context(offers, slope, ciphertexts), x, publicKey, random);
    return new Split(offers, new Dealing(publicKey, slope, proof), ciphertexts);
  }

  static Split verified(Offers offers, byte[] encoded) throws PeerFault {
    Proposal run = offers.proposal();
    var in = new Reader(encoded, Holder.COORDINATOR);
    Dealing dealing = Dealing.read(in, run);
    List<byte[]> ciphertexts =
        in.list(run.holders().size(), () -> in.bytes(RunKey.ciphertextBytes(run.curve())));
    in.end();
    if (!dealing.proof().proves(context(offers, dealing.slope(), ciphertexts), dealing.claim())) {
      throw new PeerFault(Holder.COORDINATOR, Check.DEALING_PROOF);
    }
    return new Split(offers, dealing, ciphertexts);
  }

  /** The proof covers the whole message, so nobody can change a part and keep Q. */
  private static Context context(Offers offers, Point slope, List<byte[]> ciphertexts) {
    Curve curve = offers.proposal().curve();
    var scope = Transcript.labelled(curve, "split").add(offers.runId()).add(slope);
    ciphertexts.forEach(scope::add);
    return new Context(curve, "import", Importer.INDEX, scope.toBytes());
  }

  byte[] encode() {
    var out = new Writer().bytes(dealing.encode());
    ciphertexts.forEach(out::bytes);
    return out.finish();
  }

  /** What every holder should make of this, and sign in its PREPARED. */
  Outcome outcome() throws OutOfStep {
    Proposal run = offers.proposal();
    byte[] hash =
        Transcript.labelled(run.curve(), "import").add(offers.runId()).add(encode()).toBytes();
    return new Outcome(Dealer.keyOf(run, List.of(dealing)), offers.runId(), hash);
  }

  SecretScalar shareOf(int holder, RunKey runKey) throws PeerFault {
    Optional<SecretScalar> value =
        runKey.decrypt(
            offers.proposal().curve(),
            offers.info(holder, dealing.claim(), dealing.slope()),
            ciphertexts.get(holder - 1));
    return dealing.checked(holder, value, Holder.COORDINATOR);
  }
}
