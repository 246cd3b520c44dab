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
 * Whether a decryption gives a valid signature can tell the cosigner about x1 (CVE-2023-33242). So
 * no failure goes uncounted, and the first one stops the key.
 */
final class Guard implements StateRules {
  private static final String UNFREEZE = "unfreeze";
  private static final String LEAK = "which may have told its cosigner some bits of the share";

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
      return new KeyState.Change(old.marked(marker).encode(), null);
    }
    Account left = old.cleared().charged().weighed();
    return new KeyState.Change(
        (left.signs() ? left.marked(marker) : left).encode(),
        "had a decryption cut short, " + LEAK + "; " + describe(left));
  }

  private static KeyState.Change settle(byte[] state, long marker, boolean failed) {
    Account old = Account.decode(state);
    // Another marker is that of a replica which took us for dead, and has counted ours.
    Account settled = old.marker() == marker ? old.cleared() : old;
    return failed
        ? new KeyState.Change(
            settled.freeze().weighed().encode(),
            "is frozen: a signature failed after decrypting, " + LEAK)
        : new KeyState.Change(settled.encode(), null);
  }

  @Override
  public byte[] initial() {
    return Account.NEW.encode();
  }

  @Override
  public Standing standing(byte[] state) {
    Account account = Account.decode(state);
    return new Standing(!account.signs(), account.budget() == 0, describe(account));
  }

  @Override
  public Outcome act(String action, byte[] state) {
    Account old = Account.decode(state);
    if (!action.equals(UNFREEZE)) {
      return new Refused("has no such action", "the one action of lindell17 is " + UNFREEZE);
    }
    if (old.budget() == 0) {
      return new Refused(
          "cannot be unfrozen: " + describe(old), "wait for that, or run splitpen key refresh");
    }
    if (!old.frozen()) {
      return new Refused("is not frozen", "see splitpen key show at the coordinator");
    }
    return new Done(old.charged().encode(), describe(old.charged()));
  }

  private static String describe(Account account) {
    String budget =
        account.budget() == 0
            ? "its budget is spent or was lost in a restore, so it moves to " + Protocols.DEFAULT
            : "%d of its budget of %d left".formatted(account.budget(), Account.BUDGET);
    return account.leakedBits() == 0
        ? budget
        : budget + "; bits of the share that may have leaked: " + account.leakedBits();
  }
}
