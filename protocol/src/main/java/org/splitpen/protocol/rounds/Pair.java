package org.splitpen.protocol.rounds;

import java.security.SecureRandom;
import java.util.Optional;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryBudget;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;

/** The two holders of a link: their additive shares, and the ids that bind them (section 3.1). */
public final class Pair {
  public final Curve curve;
  public final int cosigner;
  public final SecureRandom random;
  private final String protocol;
  private final LinkContext context;
  private final Scalar coordinatorWeight;
  private final Scalar cosignerWeight;
  private final Point q1;
  private final Point q2;

  public Pair(String protocol, LinkContext context) {
    if (!context.key().proposal().protocol().equals(protocol)) {
      throw new IllegalArgumentException("the key was made for another protocol than " + protocol);
    }
    this.protocol = protocol;
    this.context = context;
    curve = context.key().curve();
    cosigner = context.cosignerIndex();
    random = context.random();
    // Lagrange's coefficients at zero, for the indices 1 and j.
    cosignerWeight = Scalar.of(curve, Holder.COORDINATOR - cosigner).inverse();
    coordinatorWeight = cosignerWeight.times(Scalar.of(curve, -cosigner));
    q1 = coordinatorWeight.times(context.key().publicShare(Holder.COORDINATOR));
    q2 = cosignerWeight.times(context.key().publicShare(cosigner));
  }

  public Durable durable() {
    return context.durable();
  }

  public Point publicKey() {
    return context.key().publicKey();
  }

  /** Q1 = x1 G. */
  public Point coordinatorPublicShare() {
    return q1;
  }

  /** Q2 = x2 G. */
  public Point cosignerPublicShare() {
    return q2;
  }

  public SecretScalar unsealX1() {
    return unseal(Holder.COORDINATOR, coordinatorWeight);
  }

  public SecretScalar unsealX2() {
    return unseal(cosigner, cosignerWeight);
  }

  private SecretScalar unseal(int self, Scalar weight) {
    try (SecretScalar share = context.share().unseal()) {
      // With a damaged share we would fail the peer's checks, and be counted as a cheat.
      context.key().checkShare(self, share);
      return share.secretCopy().multiply(weight);
    }
  }

  /** Sets a batch's memory aside until {@code owner} is closed, or returns false. */
  boolean tryLease(long bytes, Secrets owner) {
    Optional<MemoryBudget.Lease> lease = context.budget().tryLease(bytes);
    lease.ifPresent(granted -> owner.own(granted::close));
    return lease.isPresent();
  }

  /**
   * Everything in the sid but the nonces and the material. Parties that differ on any of it never
   * open a link.
   */
  public byte[] id() {
    Proposal key = context.key().proposal();
    return Transcript.labelled(curve, "pair")
        .add(protocol)
        .add(curve.id())
        .add(key.holder(Holder.COORDINATOR).fingerprint())
        .add(key.holder(cosigner).fingerprint())
        .add(cosigner)
        .add(key.keyId().bytes())
        .add(key.epoch())
        .add(publicKey())
        .add(q1)
        .add(q2)
        .toBytes();
  }

  byte[] materialHash(byte[] material) {
    return Transcript.labelled(curve, "material").add(material).toBytes();
  }

  byte[] sid(byte[] materialHash, byte[] coordinatorNonce, byte[] cosignerNonce) {
    return Transcript.labelled(curve, "link")
        .add(id())
        .add(materialHash)
        .add(coordinatorNonce)
        .add(cosignerNonce)
        .toBytes();
  }

  byte[] bid(byte[] sid, long counter, int count, byte[] coordinatorNonce, byte[] cosignerNonce) {
    var bid = Transcript.labelled(curve, "batch").add(sid).add(counter).add(count);
    return bid.add(coordinatorNonce).add(cosignerNonce).toBytes();
  }
}
