package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.alternatives.Forgery.CONTEXT;
import static org.splitpen.alternatives.Forgery.ELSEWHERE;
import static org.splitpen.alternatives.Forgery.assertOutOfBounds;
import static org.splitpen.alternatives.Forgery.assertUnproven;
import static org.splitpen.alternatives.Forgery.sent;
import static org.splitpen.alternatives.Forgery.set;
import static org.splitpen.alternatives.paillier.Prover.RING;
import static org.splitpen.alternatives.paillier.Prover.SAFE;
import static org.splitpen.alternatives.paillier.Prover.SIZES;
import static org.splitpen.alternatives.paillier.Prover.T;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.Forgery;
import org.splitpen.alternatives.Hashes;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.integers.Primes;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;

/** prm and mod. */
class RingProofTest {
  private static final Ring NH = RING.ring;
  private static final PrmProof PRM = PrmProof.of(CONTEXT, RING, SAFE, Prover.Y, TestKeys.coins());
  private static final ModProof MOD = ModProof.of(CONTEXT, SAFE, TestKeys.coins());

  /** -s is no square, and so no power of t: a commitment under it shows its value's parity. */
  private static final RingPedersen LEAKY =
      new RingPedersen(NH.modulus(), NH.modulus().subtract(RING.s), T);

  private static RingPedersen verify(
      RingPedersen claim, PrmProof prm, ModProof mod, Context context) throws PeerFault {
    Reader in =
        sent(out -> {
          claim.write(out);
          prm.write(out, claim.ring);
          mod.write(out, claim.ring);
        });
    return ProvenRing.read(in, SIZES).verify(context);
  }

  private static <V> List<V> withLast(List<V> values, V last) {
    return Stream.concat(values.stream().limit(values.size() - 1), Stream.of(last)).toList();
  }

  @Test
  void honestParametersPassInTheirOwnContextAlone() throws Exception {
    assertThat(verify(RING, PRM, MOD, CONTEXT).numbers()).isEqualTo(RING.numbers());
    assertUnproven("prm", () -> PRM.verify(ELSEWHERE, RING));
    assertUnproven("mod: fourth roots", () -> MOD.verify(ELSEWHERE, NH));
  }

  @Test
  void theChallengesHashTheStatementAndEveryFirstMessage() {
    BigInteger n = NH.modulus();
    assertThat(PrmProof.challenge(CONTEXT, RING, PRM.a()))
        .isEqualTo(Hashes.of("prm", 128, n, RING.s, T, PRM.a()));
    assertThat(ModProof.challenges(CONTEXT, n, MOD.w()).get(128))
        .isEqualTo(Hashes.of("mod", 3200, n, MOD.w(), BigInteger.valueOf(128)).mod(n));
  }

  @Test
  void aProofForAnSThatIsNoPowerOfTFails() {
    assertUnproven(
        "prm",
        () ->
            verify(
                LEAKY,
                PrmProof.of(CONTEXT, LEAKY, SAFE, Prover.Y, TestKeys.coins()),
                MOD,
                CONTEXT));
  }

  @Test
  void aProofThatWasForgedForGuessedChallengesFails() {
    var forged =
        new PrmProof(
            Collections.nCopies(128, NH.times(T, LEAKY.s.modInverse(NH.modulus()))),
            Collections.nCopies(128, ONE));
    assertUnproven("prm", () -> verify(LEAKY, forged, MOD, CONTEXT));
  }

  @Test
  void aShortenedProofDoesNotDecode() {
    for (int rounds : new int[] {1, 127}) {
      var shortened = new PrmProof(PRM.a().subList(0, rounds), PRM.z().subList(0, rounds));
      Failures.assertFault(
          Forgery.PROVER, Check.ENCODING, () -> verify(RING, shortened, MOD, CONTEXT));
    }
  }

  @Test
  void theLastRoundCountsInEachProof() {
    assertUnproven("prm", () -> set(PRM, "z", withLast(PRM.z(), ONE)).verify(CONTEXT, RING));
    assertUnproven(
        "mod: fourth roots",
        () -> verify(RING, PRM, set(MOD, "x", withLast(MOD.x(), TWO)), CONTEXT));
    assertUnproven(
        "mod: fourth roots",
        () -> set(MOD, "bits", withLast(MOD.bits(), MOD.bits().getLast() ^ 1)).verify(CONTEXT, NH));
    assertUnproven(
        "mod: Nth roots", () -> set(MOD, "z", withLast(MOD.z(), TWO)).verify(CONTEXT, NH));
  }

  @Test
  void aPrimeModulusAndASquareWAreRefused() {
    assertUnproven("mod: composite", () -> MOD.verify(CONTEXT, new Ring(Prover.prime("blum0"))));
    assertUnproven("mod: w", () -> set(MOD, "w", T).verify(CONTEXT, NH));
  }

  @Test
  void eachFourthRootIsASquareSoThatItsSymbolSaysNothing() {
    assertThat(MOD.x())
        .allMatch(x ->
            Primes.jacobi(x, Prover.prime("safe0")) == 1
                && Primes.jacobi(x, Prover.prime("safe1")) == 1);
  }

  @Test
  void everyNumberOutOfRangeOrWithAFactorOfTheModulusIsRefusedAsItIsRead() {
    for (BigInteger bad : List.of(ZERO, Prover.prime("safe0"), NH.modulus().add(ONE))) {
      assertOutOfBounds(
          "s", () -> verify(new RingPedersen(NH.modulus(), bad, T), PRM, MOD, CONTEXT));
      assertOutOfBounds(
          "t", () -> verify(new RingPedersen(NH.modulus(), RING.s, bad), PRM, MOD, CONTEXT));
      assertOutOfBounds(
          "prm A", () -> verify(RING, set(PRM, "a", withLast(PRM.a(), bad)), MOD, CONTEXT));
      assertOutOfBounds("mod w", () -> verify(RING, PRM, set(MOD, "w", bad), CONTEXT));
      assertOutOfBounds(
          "mod x", () -> verify(RING, PRM, set(MOD, "x", withLast(MOD.x(), bad)), CONTEXT));
      assertOutOfBounds(
          "mod z", () -> verify(RING, PRM, set(MOD, "z", withLast(MOD.z(), bad)), CONTEXT));
    }
    assertOutOfBounds(
        "prm z", () -> verify(RING, set(PRM, "z", withLast(PRM.z(), NH.modulus())), MOD, CONTEXT));
    assertOutOfBounds(
        "mod a and b", () -> verify(RING, PRM, set(MOD, "bits", withLast(MOD.bits(), 4)), CONTEXT));
    assertOutOfBounds(
        "Nh",
        () ->
            verify(
                new RingPedersen(Prover.prime("safe0"), T, T),
                new PrmProof(List.of(), List.of()),
                new ModProof(T, List.of(), List.of(), List.of()),
                CONTEXT));
  }
}
