package org.splitpen.recovery.repair;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.recovery.RecoveryCheck;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.RecoveryKey;
import org.splitpen.recovery.sharing.Messages;
import org.splitpen.recovery.sharing.Outgoing;

/**
 * Kim's repair of one share, on one curve (section 5). Each helper calls {@link #commit} and then
 * {@link #combine}; the target calls {@link #finish}. If that fails with {@link
 * RecoveryCheck#REPAIR_SUM}, {@link #blame} names the helper. Messages are keyed by author, and
 * published ones include one's own. Any step can be repeated, and gives the same bytes.
 */
public final class Repair {
  private final Helpers helpers;

  /**
   * Repairs a custodian's share.
   *
   * @throws IllegalArgumentException unless there are exactly t helpers, and the lost index is
   *     another of the committee's
   */
  public Repair(
      byte[] plan,
      CommitmentScheme scheme,
      RecoveryKey key,
      Collection<Integer> helpers,
      int lost) {
    this.helpers = new Helpers(plan, scheme, key, helpers, lost, index -> index);
  }

  /**
   * Repairs a holder's signing share: a key is a sharing of Q with threshold 2. A party's index
   * differs from key to key, so here the helpers are 1 and 2, and the new machine is 3.
   *
   * @param indices the index in this key of each of the three, in that order
   */
  public Repair(byte[] plan, CommitmentScheme scheme, RecoveryKey key, List<Integer> indices) {
    this.helpers = new Helpers(plan, scheme, key, List.of(1, 2), 3, it -> indices.get(it - 1));
  }

  /** Steps 1 and 2: the commitments to publish, and an opening for each other helper. */
  public Outgoing commit(int self, byte[] seed) {
    var row = new Writer();
    var openings = new TreeMap<Integer, byte[]>();
    try (var secrets = new Secrets()) {
      for (int other : helpers.others(self)) {
        var mask = new Mask(self, other);
        List<SecretScalar> opening = helpers.opening(mask, seed, secrets);
        row.bytes(helpers.commit(mask, opening));
        // A writer of the exact size leaves no copy behind.
        var out = new Writer(opening.size() * helpers.curve.scalarBytes());
        opening.forEach(scalar -> scalar.exportTo(out::bytes));
        openings.put(other, out.finish());
      }
    }
    return new Outgoing(row.finish(), openings);
  }

  /**
   * Step 3: the contribution to publish, and the piece s_i for the lost index. That piece is never
   * shown to anyone else, even as evidence.
   *
   * @param openings what each other helper sent to this one
   */
  public Outgoing combine(
      int self,
      byte[] seed,
      SecretScalar share,
      Map<Integer, byte[]> commitments,
      Map<Integer, byte[]> openings)
      throws RecoveryFault {
    List<Integer> others = helpers.others(self);
    var table = new Table(helpers, commitments);
    helpers.checkShare(self, share);
    try (var secrets = new Secrets()) {
      SecretScalar piece = secrets.own(share.secretCopy()).multiply(helpers.weight(self));
      for (int other : others) {
        piece.add(helpers.opening(new Mask(self, other), seed, secrets).getFirst());
        piece.subtract(table.open(new Mask(other, self), Messages.from(other, openings), secrets));
      }
      return new Outgoing(
          Contributions.encode(table, piece.timesBase()),
          Map.of(helpers.lost, piece.exportTo(byte[]::clone)));
    }
  }

  /** Step 4: the lost share, checked against its public share. The caller closes it. */
  public SecretScalar finish(
      Map<Integer, byte[]> commitments,
      Map<Integer, byte[]> contributions,
      Map<Integer, byte[]> pieces)
      throws RecoveryFault {
    var published = new Contributions(helpers, new Table(helpers, commitments), contributions);
    try (var secrets = new Secrets()) {
      var received = new TreeMap<Integer, SecretScalar>();
      SecretScalar share = secrets.own(SecretScalar.zero(helpers.curve));
      for (int helper : helpers.indices) {
        SecretScalar piece =
            Messages.parse(
                    Messages.from(helper, pieces),
                    in -> Messages.secret(in, helpers.curve, secrets))
                .orElseThrow(() -> new RecoveryFault(RecoveryCheck.REPAIR_PIECE, helper));
        received.put(helper, piece);
        share.add(piece);
      }
      if (share.isLogOf(helpers.publicShare(helpers.lost))) {
        return share.secretCopy();
      }
      // What can be proven comes before what would be the target's word.
      published.checkAgainstTable();
      for (var piece : received.entrySet()) {
        if (!piece.getValue().isLogOf(published.of(piece.getKey()))) {
          throw new RecoveryFault(RecoveryCheck.REPAIR_PIECE, piece.getKey());
        }
      }
      throw new RecoveryFault(RecoveryCheck.REPAIR_SUM);
    }
  }

  /** Checks that each helper has committed to one mask for each other. */
  public void checkCommitments(Map<Integer, byte[]> commitments) throws RecoveryFault {
    var _ = new Table(helpers, commitments);
  }

  /** Checks all that was published. It takes no secret, so an auditor can run it. */
  public void check(Map<Integer, byte[]> commitments, Map<Integer, byte[]> contributions)
      throws RecoveryFault {
    var published = new Contributions(helpers, new Table(helpers, commitments), contributions);
    published.checkAgainstTable();
    published.checkSum();
  }

  /** Lets anyone judge an opening that its receiver has shown in complaint. */
  public void checkOpening(Map<Integer, byte[]> commitments, Mask mask, byte[] opening)
      throws RecoveryFault {
    try (var secrets = new Secrets()) {
      new Table(helpers, commitments).open(mask, opening, secrets);
    }
  }

  /** The blame pass over these commitments. */
  public Blame blame(Map<Integer, byte[]> commitments) throws RecoveryFault {
    return new Blame(helpers, new Table(helpers, commitments));
  }
}
