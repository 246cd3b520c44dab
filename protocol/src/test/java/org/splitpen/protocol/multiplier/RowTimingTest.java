package org.splitpen.protocol.multiplier;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ot.CosignerRows;
import org.splitpen.protocol.ot.RiggedRows;
import org.splitpen.protocol.timing.Dudect;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Region;

/**
 * The loops over rows. The two curves cover both hashes, and the unrolled loops and the plain ones.
 */
@Tag("slow")
class RowTimingTest {
  private static final int SAMPLES = 4000;

  static Stream<Arguments> kernels() {
    return Stream.of(Curve.P256, Curve.P384).flatMap(RowKernelTest::kernelsOn);
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void theLoopsHideDeltaTheFactorAndTheChoiceBits(Curve curve, RowKernel kernel) throws Exception {
    var batch = new Batch(curve, new byte[32], 1, 2, kernel);
    String where = "on %s by %s".formatted(curve.id(), kernel.getClass().getSimpleName());
    var rows = new RiggedRows(batch.parameters);
    byte[] context = new byte[curve.hashBytes()];
    Region corrections = corrections(batch);
    long[] pads = kernel.newPairs();
    new Dudect(
            curve.wideBytes(),
            SAMPLES,
            secret -> {
              var delta = rows.withDelta(Arrays.copyOf(secret, batch.parameters.lambda() / 8));
              var corrector = new Corrector(batch, context, delta, corrections);
              SecretScalar factor = SecretScalar.reduce(curve, secret);
              return () -> {
                corrector.correct(0, factor, factor, pads);
                return corrections;
              };
            })
        .findsNoLeak("the coordinator's rows " + where);

    collecting(batch, corrections, _ -> {}).findsNoLeak("the cosigner's rows " + where);
  }

  @Test
  void twoProductsForEachChosenRowAreFoundInAWholeLoop() throws Exception {
    var batch = new Batch(Curve.P256, new byte[32], 1, 2);
    SecretScalar sum = SecretScalar.zero(Curve.P256);
    Consumer<CosignerRows> planted =
        rows ->
            IntStream.range(0, batch.xi)
                .filter(j -> rows.choiceMask(j) != 0)
                .forEach(_ -> sum.addProduct(sum, sum).multiply(sum));
    assertThat(collecting(batch, corrections(batch), planted).t("a planted leak in the rows"))
        .isGreaterThan(Dudect.LEAK);
  }

  private static Region corrections(Batch batch) throws PeerFault {
    byte[] y = Seeded.bytes(new Random(1), 2 * batch.xi * batch.curve.scalarBytes());
    return new Reader(y, 1).region(y.length);
  }

  private static Dudect collecting(Batch batch, Region corrections, Consumer<CosignerRows> also) {
    var rigged = new RiggedRows(batch.parameters);
    byte[] context = new byte[batch.curve.hashBytes()];
    List<Scalar> gadget = batch.gadget(context, context);
    return new Dudect(
        batch.xi / 8,
        SAMPLES,
        choices -> {
          CosignerRows rows = rigged.withChoices(choices);
          var collector = new Collector(batch, context, rows, corrections, gadget);
          var mu = new CheckValues(batch, context, gadget.getFirst());
          return () -> {
            also.accept(rows);
            return collector.collect(0, gadget.getLast(), mu);
          };
        });
  }
}
