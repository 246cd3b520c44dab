package org.splitpen.recovery.repair;

import java.util.Collection;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.RecoveryKey;
import org.splitpen.recovery.sharing.Lagrange;
import org.splitpen.recovery.sharing.Run;

/** A repair's public inputs: who helps, whose share is lost, and how masks are committed to. */
final class Helpers {
  final Run run;
  final Curve curve;
  final CommitmentScheme scheme;
  private final RecoveryKey key;
  final List<Integer> indices;
  final int lost;

  /** Each person's index in the sharing, by their number. */
  private final IntUnaryOperator indexOf;

  /** {@code helpers} and {@code lost} are the numbers by which messages and faults name people. */
  Helpers(
      byte[] plan,
      CommitmentScheme scheme,
      RecoveryKey key,
      Collection<Integer> helpers,
      int lost,
      IntUnaryOperator indexOf) {
    this.curve = key.curve();
    this.scheme = scheme;
    this.key = key;
    this.indices = helpers.stream().sorted().toList();
    this.lost = lost;
    this.indexOf = indexOf;
    List<Integer> quorum = key.quorum(inSharing());
    int z = indexOf.applyAsInt(lost);
    // The value at index 0 is the key itself.
    if (z < 1 || z > key.size() || quorum.contains(z)) {
      throw new IllegalArgumentException(
          "the lost index is 1 to " + key.size() + ", and not a helper's");
    }
    // The same masks under two different weights would give a helper's share away.
    var inputs = new Writer().text(scheme.id()).bytes(key.encode()).u8(z);
    inSharing().forEach(inputs::u8);
    this.run = new Run(curve, "repair", plan, inputs.finish());
  }

  private List<Integer> inSharing() {
    return indices.stream().map(indexOf::applyAsInt).toList();
  }

  /** D_i. */
  Point publicShare(int person) {
    return key.publicShare(indexOf.applyAsInt(person));
  }

  void checkShare(int person, SecretScalar share) throws RecoveryFault {
    key.checkShare(indexOf.applyAsInt(person), share);
  }

  /** The other helpers, in the order in which a helper's messages list them. */
  List<Integer> others(int helper) {
    if (!indices.contains(helper)) {
      throw new IllegalArgumentException("index " + helper + " is not a helper");
    }
    return indices.stream().filter(other -> other != helper).toList();
  }

  /** lambda_i. */
  Scalar weight(int helper) {
    return Lagrange.weight(
        curve, inSharing(), indexOf.applyAsInt(helper), indexOf.applyAsInt(lost));
  }

  /** A helper's own mask for another, and its blind if the scheme has one. */
  List<SecretScalar> opening(Mask mask, byte[] seed, Secrets owner) {
    return Stream.of("mask", "blind")
        .limit(scheme.openingScalars())
        .map(name -> owner.own(run.secret(seed, mask.sender(), name, mask.receiver())))
        .toList();
  }

  byte[] commit(Mask mask, List<SecretScalar> opening) {
    return scheme.commit(run, mask.sender(), mask.receiver(), opening);
  }
}
