package org.splitpen.protocol.multiplier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Failures.assertFault;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Oracle.integer;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Transcript;

class MultiplierTest {
  private static final Curve CURVE = Curve.P256;

  @ParameterizedTest
  @MethodSource("org.splitpen.protocol.multiplier.RowKernelTest#kernels")
  void eachKernelAgreesWithThePlainFormulas(Curve curve, RowKernel kernel) throws Exception {
    var run = new Multiplication(curve, kernel, 1, m1 -> m1);
    var plain = new PlainCoordinator(run);
    BitSet w = run.choices();

    assertThat(Arrays.mismatch(run.m2, plain.m2(_ -> false))).isEqualTo(-1);

    List<Product> cosigners = run.deliverM2(run.m2);
    List<Product> coordinators = run.deliverM3(run.m3.finish());
    byte[] gs = Arrays.copyOf(run.m3.finish(), 32);
    for (int i = 0; i < Multiplication.COUNT; i++) {
      BigInteger k2 = plain.gadgetSum(gs, i, j -> w.get(j) ? ONE : ZERO);
      BigInteger tA = plain.gadgetSum(gs, i, j -> plain.pad(j, 0, 0).negate());
      BigInteger tB = integer(coordinators.get(i).factor()).multiply(k2).subtract(tA);
      assertThat(integer(cosigners.get(i).factor())).isEqualTo(k2);
      assertThat(integer(coordinators.get(i).share())).isEqualTo(tA);
      assertThat(integer(cosigners.get(i).share())).isEqualTo(tB.mod(Oracle.order(curve)));
    }
  }

  @Test
  void anotherFactorInOneRowFailsCheckMAndTheGadgetStaysSecret() throws Exception {
    var run = new Multiplication(CURVE, 1);
    int probed = run.choices().nextSetBit(1000);
    byte[] m2 = new PlainCoordinator(run).m2(j -> j == probed);
    byte[] gs = Memory.read(run.cosigner, "gadgetSeed", byte[].class);
    assertThat(HexFormat.of().formatHex(run.m1)).doesNotContain(HexFormat.of().formatHex(gs));

    assertFault(COORDINATOR, Check.MULTIPLICATION, () -> run.deliverM2(m2));

    assertThat(run.m3.finish()).isEmpty();
    assertThat(gs).containsOnly(0);
  }

  @Test
  void aCheatThatGuessesTheChoiceBitLeavesTheProductRight() throws Exception {
    var run = new Multiplication(CURVE, 1);
    int probed = run.choices().nextClearBit(0);

    Product theirs = run.deliverM2(new PlainCoordinator(run).m2(j -> j == probed)).getFirst();
    Product ours = run.deliverM3(run.m3.finish()).getFirst();

    assertThat(integer(ours.share().add(theirs.share())))
        .isEqualTo(integer(ours.factor().multiply(theirs.factor())));
  }

  @Test
  void aGeneratorThatRepeatsItselfStillAnswersAnotherM1WithOtherSecrets() throws Exception {
    List<BigInteger> first = secretsOf(new Multiplication(CURVE, 1));

    assertThat(secretsOf(new Multiplication(CURVE, 1))).isEqualTo(first).doesNotHaveDuplicates();
    assertThat(secretsOf(new Multiplication(CURVE, 2))).doesNotContainAnyElementsOf(first);
  }

  /** The salt, and every x1' and r1. */
  private static List<BigInteger> secretsOf(Multiplication run) throws PeerFault {
    run.deliverM2(run.m2);
    List<Product> products = run.deliverM3(run.m3.finish());
    var secrets = new ArrayList<>(List.of(new BigInteger(1, run.m2, 0, 32)));
    for (int i = 0; i < products.size(); i++) {
      secrets.add(integer(products.get(i).factor()));
      secrets.add(integer(run.coordinator.offset(i)));
    }
    return secrets;
  }

  @ParameterizedTest
  @CsvSource({"P256, 0", "P256, 53", "P256, 55", "P521, 101", "P521, 111"})
  void oneBlockHashesAgreeWithTheJdk(Curve curve, int length) {
    var random = new Random(length);
    int count = 5;
    for (BlockHash hash :
        List.of(BlockHash.fastest(curve, length, count), BlockHash.plain(curve, length, count))) {
      for (int run = 0; run < 10; run++) {
        var expected = ByteBuffer.allocate(count * curve.hashBytes());
        for (int i = 0; i < count; i++) {
          byte[] message = Seeded.bytes(random, length);
          System.arraycopy(message, 0, hash.blocks, i * hash.blockBytes, length);
          expected.put(Transcript.newDigest(curve).digest(message));
        }
        byte[] out = new byte[expected.capacity()];
        hash.hashAll(out);
        assertThat(out).isEqualTo(expected.array());
      }
    }
  }
}
