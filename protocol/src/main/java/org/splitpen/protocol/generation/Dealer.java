package org.splitpen.protocol.generation;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One holder's secrets for a run, and the arithmetic of sections 2.1 and 2.4. */
final class Dealer implements Wipeable {
  private final Proposal proposal;
  private final Curve curve;
  private final int self;
  private final byte[] runId;
  private final SecureRandom random;

  private final SecretScalar constant;
  private final SecretScalar slope;
  private final RunKey runKey;
  private final Dealing dealing;
  private final byte[] blind;

  Dealer(Proposal proposal, int self, byte[] runId, SecureRandom random) {
    this.proposal = proposal;
    this.curve = proposal.curve();
    this.self = self;
    this.runId = runId;
    this.random = random;
    boolean refresh = proposal.basis() != null;
    constant = refresh ? SecretScalar.zero(curve) : SecretScalar.random(curve, random);
    slope = SecretScalar.random(curve, random);
    runKey = new RunKey(random);
    Point step = slope.timesBase();
    Point claim = refresh ? step : constant.timesBase();
    dealing =
        new Dealing(
            refresh ? null : claim,
            step,
            Proof.of(context(self), refresh ? slope : constant, claim, random));
    blind = Transcript.nonce(random);
  }

  /** The commitment to our dealing, and our run key. */
  byte[] pledge() {
    return new Writer()
        .bytes(Commitment.to(context(self), dealing.encode(), blind))
        .bytes(runKey.publicKey())
        .finish();
  }

  /** Once all have pledged: opens our dealing, and encrypts f(j) to each other holder j. */
  byte[] open(List<byte[]> pledges) throws PeerFault {
    var runKeys = new ArrayList<byte[]>();
    for (int j = 1; j <= holders(); j++) {
      var in = new Reader(pledges.get(j - 1), j);
      in.region(curve.hashBytes());
      runKeys.add(in.bytes(RunKey.PUBLIC_BYTES));
      in.end();
    }
    var out = new Writer().bytes(dealing.encode()).bytes(blind);
    for (int j = 1; j <= holders(); j++) {
      if (j != self) {
        var unusableKey = new PeerFault(j, Check.ENCODING);
        try (SecretScalar value = valueAt(j)) {
          out.bytes(
              RunKey.encrypt(runKeys.get(j - 1), info(self, j), value, random)
                  .orElseThrow(() -> unusableKey));
        }
      }
    }
    return out.finish();
  }

  /** Checks every opening against its pledge, and adds what was dealt to us into {@code share}. */
  SharedKey collect(List<byte[]> pledges, List<byte[]> openings, SecretScalar share)
      throws ProtocolFailure {
    var opened = new ArrayList<Opening>();
    for (int i = 1; i <= holders(); i++) {
      opened.add(new Opening(new Reader(openings.get(i - 1), i)));
    }
    for (Opening opening : opened) {
      opening.check(Arrays.copyOf(pledges.get(opening.dealer - 1), curve.hashBytes()));
    }
    for (Opening opening : opened) {
      try (SecretScalar value = opening.dealer == self ? valueAt(self) : opening.decrypt()) {
        share.add(value);
      }
    }
    return keyOf(proposal, opened.stream().map(opening -> opening.opened).toList());
  }

  /** Q and every V_j, from the dealings alone: no holder's word is taken for them. */
  static SharedKey keyOf(Proposal proposal, List<Dealing> dealings) throws OutOfStep {
    Basis basis = proposal.basis();
    Point publicKey =
        basis == null ? sum(dealings.stream().map(Dealing::claim).toList()) : basis.publicKey();
    Point step = sum(dealings.stream().map(Dealing::slope).toList());
    var publicShares = new ArrayList<Point>();
    for (int j = 1; j <= proposal.holders().size(); j++) {
      var terms = new ArrayList<>(Collections.nCopies(j, step));
      terms.add(basis == null ? publicKey : basis.publicShares().get(j - 1));
      publicShares.add(sum(terms));
    }
    return new SharedKey(proposal, publicKey, publicShares);
  }

  /** The commitments stop anyone from aiming at the identity, so nobody is blamed for it. */
  private static Point sum(List<Point> points) throws OutOfStep {
    return Point.sum(points).orElseThrow(() -> new OutOfStep(OutOfStep.Reason.DEGENERATE));
  }

  private SecretScalar valueAt(int index) {
    return constant.secretCopy().addProduct(slope, Scalar.of(curve, index));
  }

  private Context context(int dealer) {
    return Dealing.context(proposal, runId, dealer);
  }

  private byte[] info(int dealer, int recipient) {
    return Transcript.labelled(curve, "dealt").add(runId).add(dealer).add(recipient).toBytes();
  }

  private int holders() {
    return proposal.holders().size();
  }

  @Override
  public void close() {
    constant.close();
    slope.close();
    runKey.close();
  }

  /** What one holder sent when it opened. */
  private final class Opening {
    final int dealer;
    final Dealing opened;
    private final byte[] openedBlind;
    private final List<byte[]> ciphertexts;

    Opening(Reader in) throws PeerFault {
      dealer = in.sender();
      opened = Dealing.read(in, proposal);
      openedBlind = in.bytes(Transcript.NONCE_BYTES);
      ciphertexts = in.list(holders() - 1, () -> in.bytes(RunKey.ciphertextBytes(curve)));
      in.end();
    }

    void check(byte[] commitment) throws PeerFault {
      if (!Commitment.opens(commitment, context(dealer), opened.encode(), openedBlind)) {
        throw new PeerFault(dealer, Check.DEALING_OPENING);
      }
      if (!opened.proof().proves(context(dealer), opened.claim())) {
        throw new PeerFault(dealer, Check.DEALING_PROOF);
      }
    }

    SecretScalar decrypt() throws PeerFault {
      // The dealer's own place is left out of its list.
      byte[] ciphertext = ciphertexts.get(self < dealer ? self - 1 : self - 2);
      return opened.checked(self, runKey.decrypt(curve, info(dealer, self), ciphertext), dealer);
    }
  }
}
