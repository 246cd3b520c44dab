package org.splitpen.alternatives.lindell17;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.paillier.Factors;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Proof;
import org.splitpen.protocol.rounds.Asked;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;

class DishonestPartyTest {
  private final KeyState state = Run.fresh();

  @Test
  void theCosignersPlaintextIsMaskedFarAboveWhatItHides() throws Exception {
    var run = new Run(state);
    Factors factors = KeptMaterial.factors(run.key.material(COORDINATOR, COSIGNER));
    BigInteger n = factors.modulus();
    BigInteger phi =
        n.add(ONE)
            .subtract(new BigInteger(1, Memory.read(factors, "p", byte[].class)))
            .subtract(new BigInteger(1, Memory.read(factors, "q", byte[].class)));
    var plaintexts = new ArrayList<BigInteger>();
    run.finish(c -> {
      plaintexts.add(c.modPow(phi, n.pow(2)).divide(n).multiply(phi.modInverse(n)).mod(n));
      return c;
    });

    // rho has 3 * 256 + 128 bits, and q 256.
    assertThat(plaintexts.getFirst().bitLength()).isBetween(1152 - 32, 1152);
  }

  @Test
  void aCiphertextOutOfRangeIsAFaultThatIsNeverDecrypted() throws Exception {
    BigInteger n = new Run(state).share.key().modulus();
    for (BigInteger c : List.of(ZERO, n, n.pow(2).add(ONE))) {
      assertFault(COSIGNER, Check.BOUNDS, () -> new Run(state).finish(_ -> c));
    }
    assertThat(state.read()).isEqualTo(new Guard().initial());
  }

  @Test
  void aCosignerMustProveItsNonceForThisDigest() throws Exception {
    var run = new Run(state);
    byte[] ofAnotherDigest = run.link.consent(Edits.flip(run.first.message(), Links.BODY + 2));

    assertFault(COSIGNER, Check.NONCE_PROOF, () -> run.first.receive(ofAnotherDigest));
  }

  @Test
  void aCoordinatorMustOpenWhatItCommittedTo() throws Exception {
    var run = new Run(state);

    assertFault(
        COORDINATOR,
        Check.NONCE_OPENING,
        () -> run.link.consent(Edits.flip(run.opening().message(), -1)));
    assertThat(run.link.cosigner().isOpen()).isFalse();
  }

  @Test
  void aCoordinatorMustProveItsNonce() throws Exception {
    var run = new Run(state);
    Place place = Memory.read(TestKeys.presign(run.key, run.link), "place", Place.class);
    Point g = Scalar.of(Run.CURVE, 1).timesBase();
    byte[] nonce = new Nonce(g, new Proof(g, Scalar.of(Run.CURVE, 1))).encode();
    byte[] blind = new byte[32];
    byte[] commitment =
        Commitment.to(place.context("coordinator-nonce", COORDINATOR, Run.DIGEST), nonce, blind);
    run.link.consent(new Asked(Run.DIGEST, "ana").request(place, commitment).finish());

    assertFault(
        COORDINATOR,
        Check.NONCE_PROOF,
        () -> run.link.consent(place.secondHeader().request(0).bytes(nonce).bytes(blind).finish()));
  }
}
