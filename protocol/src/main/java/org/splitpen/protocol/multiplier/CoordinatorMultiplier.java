package org.splitpen.protocol.multiplier;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ot.CoordinatorRows;
import org.splitpen.protocol.ot.CoordinatorSeeds;
import org.splitpen.protocol.proof.Commitment;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Region;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's side of a batch of multiplications, between M2 and M3. */
public final class CoordinatorMultiplier implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final Batch batch;
  private final byte[] gadgetCommitment;
  private final BatchSeed seed;
  private final byte[] padContext;
  private final List<SecretScalar> factors = new ArrayList<>();

  /** For each multiplication, p0_j of all its rows. M3 needs only each p0_j[0]. */
  private final List<long[]> pads = new ArrayList<>();

  private CoordinatorMultiplier(
      Batch batch, byte[] gadgetCommitment, BatchSeed seed, byte[] m1Hash) {
    this.batch = batch;
    this.gadgetCommitment = gadgetCommitment;
    this.seed = secrets.own(seed);
    this.padContext = batch.padContext(m1Hash, seed.salt());
  }

  /** Reads M1, has {@code referee} run check E, and writes M2. */
  public static CoordinatorMultiplier answer(
      Batch batch,
      CoordinatorSeeds seeds,
      Referee referee,
      byte[] hedgeKey,
      SecureRandom random,
      Reader m1,
      Writer m2)
      throws ProtocolFailure {
    byte[] gadgetCommitment = m1.bytes(batch.curve.hashBytes());
    try (var unchecked = seeds.extend(batch.extension(gadgetCommitment), m1)) {
      CoordinatorRows rows = referee.check(unchecked);
      var seed = new BatchSeed(batch, hedgeKey, random, rows.messageHash());
      var multiplier = new CoordinatorMultiplier(batch, gadgetCommitment, seed, rows.messageHash());
      multiplier.writeCorrections(rows, m2);
      return multiplier;
    }
  }

  /** Section 4.2. */
  private void writeCorrections(CoordinatorRows rows, Writer m2) {
    try (var scratch = new Secrets()) {
      m2.bytes(seed.salt());
      Region corrections = m2.reserve(batch.count * batch.xi * 2 * batch.curve.scalarBytes());
      var corrector = scratch.own(new Corrector(batch, padContext, rows, corrections));
      var masks = new ArrayList<SecretScalar>();
      for (int i = 0; i < batch.count; i++) {
        factors.add(secrets.own(seed.factor(i)));
        masks.add(scratch.own(seed.mask(i)));
        pads.add(secrets.own(batch.kernel.newPairs()));
        corrector.correct(i, factors.get(i), masks.get(i), pads.get(i));
      }

      Scalar theta = batch.theta(padContext, corrections);
      var mu = scratch.own(new CheckValues(batch, padContext, theta));
      for (int i = 0; i < batch.count; i++) {
        m2.scalar(masks.get(i).addProduct(theta, factors.get(i)).reveal());
        mu.add(pads.get(i));
      }
      m2.bytes(mu.finish());
    }
  }

  /** Reads M3, and returns each (x1', tA) (section 4.3). They are wiped with this object. */
  public List<Product> finish(Reader m3) throws PeerFault {
    byte[] gadgetSeed = m3.bytes(Transcript.NONCE_BYTES);
    byte[] blind = m3.bytes(Transcript.NONCE_BYTES);
    m3.end();
    if (!Commitment.opens(gadgetCommitment, batch.gadgetContext(), gadgetSeed, blind)) {
      throw new PeerFault(m3.sender(), Check.GADGET_OPENING);
    }
    var gadget = batch.kernel.gadget(batch.gadget(padContext, gadgetSeed));
    var products = new ArrayList<Product>();
    for (int i = 0; i < batch.count; i++) {
      SecretScalar share = batch.sum(gadget, pads.get(i)).negate();
      products.add(secrets.own(new Product(factors.get(i), share)));
    }
    return products;
  }

  /** r1_i, which comes from the batch's one seed. It must stay secret until M3 has fixed k2. */
  public SecretScalar offset(int i) {
    return seed.offset(i);
  }

  @Override
  public void close() {
    secrets.close();
  }

  /** Runs check E under the link's lock. */
  @FunctionalInterface
  public interface Referee {
    CoordinatorRows check(CoordinatorSeeds.Unchecked rows) throws ProtocolFailure;
  }
}
