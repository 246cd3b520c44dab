package org.splitpen.alternatives.lindell17;

import java.util.Optional;
import java.util.function.Supplier;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Standing;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.rounds.Pair;

/**
 * Whether a decryption gives a valid signature can tell the cosigner a bit of x1 (CVE-2023-33242).
 * So no failure goes uncounted, and the first one stops the key.
 */
final class Guard implements StateRules {
  private static final String UNFREEZE = "unfreeze";

  static void requireSigning(KeyState state) throws OutOfStep {
    if (!Account.decode(state.read()).signs()) {
      throw new OutOfStep(OutOfStep.Reason.FROZEN);
    }
  }

  /** Runs one decryption and its verification, which is empty if it fails. */
  static Signature decrypting(Pair pair, Supplier<Optional<Signature>> decryption)
      throws ProtocolFailure {
    KeyState state = pair.durable().state();
    long marker = pair.random.nextLong() | 1;
    return state.alone(() -> {
      if (Account.decode(state.change(old -> mark(old, marker))).marker() != marker) {
        throw new OutOfStep(OutOfStep.Reason.FROZEN);
      }
      Optional<Signature> signature = Optional.empty();
      try {
        signature = decryption.get();
      } finally {
        boolean failed = signature.isEmpty();
        state.change(old -> settle(old, marker, failed));
      }
      return signature.orElseThrow(() -> new PeerFault(pair.cosigner, Check.SIGNATURE));
    });
  }

  private static KeyState.Change mark(byte[] state, long marker) {
    Account old = Account.decode(state);
    if (!old.signs()) {
      return new KeyState.Change(state, null);
    }
    if (old.marker() == 0) {
      return new KeyState.Change(new Account(old.budget(), false, marker).encode(), null);
    }
    int left = old.budget() - 1;
    return new KeyState.Change(
        new Account(left, false, left > 0 ? marker : 0).encode(),
        "had a decryption cut short, which may have told its cosigner a bit of the share; "
            + remainder(left));
  }

  private static KeyState.Change settle(byte[] state, long marker, boolean failed) {
    Account old = Account.decode(state);
    // Another marker is that of a replica which took us for dead, and has counted ours.
    var settled =
        new Account(
            old.budget(), old.frozen() || failed, old.marker() == marker ? 0 : old.marker());
    return new KeyState.Change(
        settled.encode(),
        failed
            ? "is frozen: a signature failed after decrypting, which may have told its cosigner a bit of the share"
            : null);
  }

  @Override
  public byte[] initial() {
    return new Account(Account.BUDGET, false, 0).encode();
  }

  @Override
  public Standing standing(byte[] state) {
    Account account = Account.decode(state);
    return new Standing(!account.signs(), account.budget() == 0, remainder(account.budget()));
  }

  @Override
  public Outcome act(String action, byte[] state) {
    Account old = Account.decode(state);
    if (!action.equals(UNFREEZE)) {
      return new Refused("has no such action", "the one action of lindell17 is " + UNFREEZE);
    }
    if (old.budget() == 0) {
      return new Refused(
          "cannot be unfrozen: " + remainder(0), "wait for that, or run splitpen key refresh");
    }
    if (!old.frozen()) {
      return new Refused("is not frozen", "see splitpen key show at the coordinator");
    }
    int left = old.budget() - 1;
    return new Done(new Account(left, false, old.marker()).encode(), remainder(left));
  }

  private static String remainder(int budget) {
    return budget == 0
        ? "its budget is spent or was lost in a restore, so it moves to " + Protocols.DEFAULT
        : "%d of its budget of %d %s left"
            .formatted(budget, Account.BUDGET, budget == 1 ? "is" : "are");
  }
}
