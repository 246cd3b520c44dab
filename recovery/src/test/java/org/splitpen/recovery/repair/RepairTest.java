package org.splitpen.recovery.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.splitpen.recovery.Inputs.OTHER_PLAN;
import static org.splitpen.recovery.Inputs.PLAN;
import static org.splitpen.recovery.Inputs.each;
import static org.splitpen.recovery.Inputs.inbox;
import static org.splitpen.recovery.Inputs.published;
import static org.splitpen.recovery.Inputs.random;
import static org.splitpen.recovery.Inputs.seed;
import static org.splitpen.recovery.Inputs.shuffled;
import static org.splitpen.recovery.Inputs.upTo;
import static org.splitpen.recovery.RecoveryCheck.WRONG_SHARE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.HashToCurve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.recovery.Dealt;
import org.splitpen.recovery.Faults;
import org.splitpen.recovery.Plain;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.RecoveryKey;

class RepairTest {
  private static final Dealt DEALT = Dealt.of(Curve.P256, 3, 5, 1);

  static Stream<Arguments> schemesAndCurves() {
    return Stream.of(CommitmentScheme.values())
        .flatMap(scheme -> Stream.of(Curve.values()).map(curve -> Arguments.of(scheme, curve)));
  }

  @ParameterizedTest
  @MethodSource("schemesAndCurves")
  void anyTHelpersRepairAnyOtherShare(CommitmentScheme scheme, Curve curve) throws RecoveryFault {
    var random = new Random((scheme.id() + curve.id()).hashCode());
    for (int t = 2; t <= 5; t++) {
      int n = random.nextInt(t + 1, 10);
      Dealt dealt = Dealt.of(curve, t, n, random.nextLong());
      List<Integer> people = shuffled(n, random);
      var run = new RepairRun(scheme, dealt, people.subList(0, t), people.get(t));
      assertThat(Plain.integer(run.finish())).isEqualTo(dealt.value(people.get(t)));
      run.repair.check(run.commitments, run.contributions);
      run.repair.blame(run.commitments).judge(run.contributions, run.disclosures(), Map.of());
    }
  }

  @Test
  void theLargestCommitteeIsRepaired() throws RecoveryFault {
    Dealt dealt = Dealt.of(Curve.P256, 31, 32, 1);
    var run = new RepairRun(CommitmentScheme.FELDMAN, dealt, upTo(31), 32);
    assertThat(Plain.integer(run.finish())).isEqualTo(dealt.value(32));
  }

  @ParameterizedTest
  @EnumSource
  void twoHoldersRepairAThirdsSigningShare(CommitmentScheme scheme) throws Exception {
    try (LocalKey key = LocalKey.generate(Curve.P256, 3, random(1))) {
      List<Integer> helpers = List.of(1, 2);
      List<Integer> indices = List.of(3, 1, 2);
      var shared = key.commit().key();
      var repair =
          new Repair(
              PLAN, scheme, RecoveryKey.of(2, shared.publicKey(), shared.publicShares()), indices);
      var masks = each(helpers, i -> repair.commit(i, seed(i)));
      var commitments = published(masks);
      var sent =
          each(
              helpers,
              i ->
                  repair.combine(
                      i,
                      seed(i),
                      key.share(indices.get(i - 1)).unseal(),
                      commitments,
                      inbox(masks, i)));
      assertThat(Plain.integer(repair.finish(commitments, published(sent), inbox(sent, 3))))
          .isEqualTo(Plain.integer(key.share(2).unseal()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPieceIsTheWeightedSharePlusMasksThatDoNotCancel(CommitmentScheme scheme)
      throws RecoveryFault {
    var run = RepairRun.usual(scheme);
    Plain plain = DEALT.plain();
    BigInteger weighted = plain.lambda(List.of(1, 3, 4), 3, 2).multiply(DEALT.value(3));
    BigInteger expected = weighted;
    for (int j : List.of(1, 4)) {
      expected = expected.add(new BigInteger(1, run.opening(new Mask(3, j)), 0, 32));
      expected = expected.subtract(new BigInteger(1, run.opening(new Mask(j, 3)), 0, 32));
    }
    assertThat(run.pieces.get(3))
        .isEqualTo(plain.bytes(expected))
        .isNotEqualTo(plain.bytes(weighted));
  }

  @ParameterizedTest
  @EnumSource
  void commitmentsAreWhatTheProtocolPageSays(CommitmentScheme scheme) throws RecoveryFault {
    var run = RepairRun.usual(scheme);
    Plain plain = DEALT.plain();
    byte[] opening = run.opening(new Mask(3, 1));
    ECPoint feldman = plain.g.multiply(new BigInteger(1, opening, 0, 32));
    byte[] expected =
        switch (scheme) {
          case FELDMAN -> feldman.getEncoded(false);
          case PEDERSEN -> {
            Point j =
                HashToCurve.on(Curve.P256).hash("splitpen/v1/pedersen", "P-256".getBytes(UTF_8));
            BigInteger blind = new BigInteger(1, opening, 32, 32);
            yield feldman.add(plain.point(j.encode()).multiply(blind)).getEncoded(false);
          }
          case HASH -> {
            var inputs =
                new Writer()
                    .text("hash")
                    .bytes(DEALT.key().encode())
                    .bytes(new byte[] {2, 1, 3, 4});
            byte[] id = plain.hash("repair", List.of("P-256", PLAN, inputs.finish()));
            byte[] hashed =
                new Writer().text("splitpen/v1/mask").bytes(id).u8(3).u8(1).bytes(opening).finish();
            var sha3 = new SHA3Digest(256);
            sha3.update(hashed, 0, hashed.length);
            byte[] hash = new byte[32];
            sha3.doFinal(hash, 0);
            yield hash;
          }
        };
    assertThat(run.commitments.get(3)).startsWith(expected).hasSize(2 * expected.length);
  }

  @Test
  void aRepeatGivesTheSameMasksAndAnyOtherInputGivesOthers() throws RecoveryFault {
    var scheme = CommitmentScheme.FELDMAN;
    RecoveryKey key = DEALT.key();
    List<Integer> helpers = List.of(1, 3, 4);
    var masks = new HashSet<ByteBuffer>();
    for (Repair repair :
        List.of(
            new Repair(PLAN, scheme, key, helpers, 2),
            new Repair(OTHER_PLAN, scheme, key, helpers, 2),
            new Repair(PLAN, CommitmentScheme.HASH, key, helpers, 2),
            new Repair(PLAN, scheme, Dealt.of(Curve.P256, 3, 5, 2).key(), helpers, 2),
            new Repair(PLAN, scheme, key, List.of(1, 3, 5), 2),
            new Repair(PLAN, scheme, key, helpers, 5))) {
      masks.add(ByteBuffer.wrap(repair.commit(1, seed(1)).secretFor(3), 0, 32));
    }
    assertThat(masks).hasSize(6);
    assertThat(RepairRun.usual(scheme).pieces.get(1))
        .isEqualTo(RepairRun.usual(scheme).pieces.get(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 3, 6})
  void theLostIndexIsNeverZeroAHelperOrAStranger(int lost) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> new Repair(PLAN, CommitmentScheme.HASH, DEALT.key(), List.of(1, 3, 4), lost));
  }

  @Test
  void theHelpersAreExactlyTOfTheCommittee() {
    for (var helpers :
        List.of(List.of(1, 3), List.of(1, 3, 3), List.of(0, 1, 3), List.of(1, 3, 4, 5))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Repair(PLAN, CommitmentScheme.HASH, DEALT.key(), helpers, 2));
    }
  }

  @Test
  void aHelperWithAStaleShareSendsNothing() throws RecoveryFault {
    var run = RepairRun.usual(CommitmentScheme.HASH);
    Faults.nameless(
        WRONG_SHARE,
        () -> run.repair.combine(1, seed(1), DEALT.share(5), run.commitments, inbox(run.masks, 1)));
  }

  @Test
  void schemesGoByTheirNames() {
    assertThat(
            Stream.of("hash", "pedersen", "feldman", "HASH")
                .flatMap(id -> CommitmentScheme.named(id).stream()))
        .containsExactly(CommitmentScheme.values());
  }
}
