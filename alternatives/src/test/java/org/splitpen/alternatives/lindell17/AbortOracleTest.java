package org.splitpen.alternatives.lindell17;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.math.BigInteger;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.link.MemoryMaterial;
import org.splitpen.protocol.link.MemoryState;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.rounds.Pair;

/** CVE-2023-33242: a cosigner whose ciphertext gives a signature only if a bit of x1 is zero. */
class AbortOracleTest {
  private static final int BITS = 16;

  private final Guard guard = new Guard();

  /** Adds q (x1 - known)/2^(bit + 1) mod N, which vanishes mod q only if the division is exact. */
  private static UnaryOperator<BigInteger> probing(
      EncryptedShare share, BigInteger known, int bit) {
    BigInteger n = share.key().modulus();
    BigInteger square = n.pow(2);
    BigInteger rest = share.ck().multiply(ONE.subtract(known.multiply(n)));
    BigInteger exponent =
        Oracle.order(Run.CURVE).multiply(ONE.shiftLeft(bit + 1).modInverse(n)).mod(n);
    return honest -> honest.multiply(rest.modPow(exponent, square)).mod(square);
  }

  /** The low bits of x1 that the cosigner learns, under a 1 that marks their number. */
  private static BigInteger attack(Supplier<KeyState> state, Runnable afterFailure)
      throws ProtocolFailure {
    BigInteger known = ZERO;
    int bit = 0;
    try {
      for (; bit < BITS; bit++) {
        var run = new Run(state.get());
        try {
          run.finish(probing(run.share, known, bit));
        } catch (PeerFault _) {
          known = known.setBit(bit);
          afterFailure.run();
        }
      }
    } catch (OutOfStep stopped) {
      assertThat(stopped.reason()).isEqualTo(OutOfStep.Reason.FROZEN);
    }
    return known.setBit(bit);
  }

  private static BigInteger x1() throws ProtocolFailure {
    return Oracle.integer(
        new Pair(
                Lindell17.NAME,
                TestKeys.context(TestKeys.of(Lindell17.NAME, Run.CURVE), COORDINATOR))
            .unsealX1());
  }

  @Test
  void withAStateThatForgetsEachSignatureGivesABitOfTheShare() throws Exception {
    assertThat(attack(Run::fresh, () -> {})).isEqualTo(x1().mod(ONE.shiftLeft(BITS)).setBit(BITS));
  }

  @Test
  void theFirstFailureFreezesTheKey() throws Exception {
    KeyState state = Run.fresh();

    assertThat(attack(() -> state, () -> {}).bitLength() - 1)
        .isEqualTo(Math.min(BITS, x1().getLowestSetBit() + 1));
    assertThat(guard.standing(state.read()).frozen()).isTrue();
  }

  @Test
  void aSignatureThatWasUnderWayIsNotDecryptedOnceTheKeyIsFrozen() throws Exception {
    KeyState state = Run.fresh();
    var waiting = new Run(state);
    var opening = waiting.opening();
    assertFault(COSIGNER, Check.SIGNATURE, () -> new Run(state).finish(_ -> ONE));

    assertOutOfStep(OutOfStep.Reason.FROZEN, () -> waiting.finish(opening, honest -> honest));
  }

  @Test
  void eachUnfreezingCostsOneAndAfterEightTheKeyMustMove() throws Exception {
    KeyState state = Run.fresh();
    assertThat(guard.act("unfreeze", state.read())).isInstanceOf(StateRules.Refused.class);
    for (int i = 0; i < Account.BUDGET; i++) {
      assertFault(COSIGNER, Check.SIGNATURE, () -> new Run(state).finish(_ -> ONE));
      assertThat(guard.standing(state.read()).mustMove()).isFalse();
      assertThat(guard.act("thaw", state.read())).isInstanceOf(StateRules.Refused.class);
      state.change(
          old -> new KeyState.Change(((StateRules.Done) guard.act("unfreeze", old)).state(), null));
    }

    assertThat(guard.standing(state.read()).mustMove()).isTrue();
    assertThat(guard.act("unfreeze", state.read())).isInstanceOf(StateRules.Refused.class);
    assertOutOfStep(OutOfStep.Reason.FROZEN, () -> new Run(state));
  }

  @Test
  void aCrashThatHidesAFailureCostsOneAndTheEighthStopsTheKey() throws Exception {
    KeyState durable = Run.fresh();
    for (int i = 0; i < Account.BUDGET; i++) {
      assertThatThrownBy(() -> new Run(crashingAtChange(2, durable)).finish(_ -> ONE))
          .hasMessage("crash");
      assertThat(Account.decode(durable.read()).budget()).isEqualTo(Account.BUDGET - i);
    }

    assertOutOfStep(OutOfStep.Reason.FROZEN, () -> new Run(durable).finish(honest -> honest));
    assertThat(guard.standing(durable.read()).mustMove()).isTrue();
  }

  @Test
  void nothingIsDecryptedWithoutAMarkerAndASuccessClearsIt() throws Exception {
    KeyState durable = Run.fresh();
    assertThatThrownBy(() -> new Run(crashingAtChange(1, durable)).finish(_ -> ONE))
        .hasMessage("crash");
    new Run(durable).finish(honest -> honest);

    assertThat(Account.decode(durable.read()))
        .isEqualTo(new Account(Account.BUDGET, false, 0, 1, 0));
  }

  /**
   * The cosigner can test "x1 is below T" for any T, and most such tests pass and cost it nothing.
   */
  @Test
  void aFailureAfterManySignaturesWeighsMoreAndSoonerSpendsTheBudget() throws Exception {
    KeyState state = new MemoryState(new Account(Account.BUDGET, false, 0, 1_000_000, 0).encode());
    BigInteger x1 = x1();
    new Run(state).finish(comparing(new Run(state).share, x1.add(ONE)));
    assertFault(
        COSIGNER,
        Check.SIGNATURE,
        () -> new Run(state).finish(comparing(new Run(state).share, x1.subtract(ONE))));
    assertThat(Account.decode(state.read())).isEqualTo(new Account(Account.BUDGET, true, 20, 0, 0));

    KeyState again = new MemoryState(new Account(7, false, 20, 2_000_000, 0).encode());
    assertFault(COSIGNER, Check.SIGNATURE, () -> new Run(again).finish(_ -> ONE));
    assertThat(guard.standing(again.read()).mustMove()).isTrue();
  }

  /** Adds a multiple of q that takes the plaintext past N/2 only if x1 is above the threshold. */
  private static UnaryOperator<BigInteger> comparing(EncryptedShare share, BigInteger threshold) {
    BigInteger n = share.key().modulus();
    BigInteger q = Oracle.order(Run.CURVE);
    BigInteger step = q.shiftLeft(1000);
    BigInteger start = n.shiftRight(1).divide(q).multiply(q).subtract(step.multiply(threshold));
    return honest ->
        honest
            .multiply(share.ck().modPow(step, n.pow(2)))
            .multiply(start.multiply(n).add(ONE))
            .mod(n.pow(2));
  }

  @Test
  void aReplicaThatWasTakenForDeadLeavesItsSuccessorsMarkerAndStillFreezes() throws Exception {
    KeyState state = Run.fresh();
    var pair =
        new Pair(
            Lindell17.NAME,
            TestKeys.context(new Run(state).key, COORDINATOR)
                .with(new Durable(new MemoryMaterial(), state)));
    assertFault(
        COSIGNER,
        Check.SIGNATURE,
        () ->
            Guard.decrypting(
                pair,
                () -> {
                  state.change(
                      old -> new KeyState.Change(Account.decode(old).marked(2).encode(), null));
                  return Optional.empty();
                }));

    assertThat(Account.decode(state.read()))
        .extracting(Account::frozen, Account::marker)
        .containsExactly(true, 2L);
  }

  @Test
  void aKeyWhoseStateIsLostDoesNotSign() {
    assertThat(guard.standing(new byte[0]).mustMove()).isTrue();
    assertOutOfStep(OutOfStep.Reason.FROZEN, () -> new Run(new MemoryState(new byte[0])));
  }

  private static KeyState crashingAtChange(int number, KeyState durable) {
    var changes = new AtomicInteger();
    return new KeyState() {
      @Override
      public byte[] read() {
        return durable.read();
      }

      @Override
      public byte[] change(Function<byte[], Change> change) {
        if (changes.incrementAndGet() == number) {
          throw new IllegalStateException("crash");
        }
        return durable.change(change);
      }

      @Override
      public <T> T alone(Step<T> step) throws ProtocolFailure {
        return durable.alone(step);
      }
    };
  }
}
