package org.splitpen.protocol.multiplier;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ot.RiggedRows;
import org.splitpen.protocol.timing.Dudect;
import org.splitpen.protocol.wire.Reader;

/** The loops over rows. The two curves cover the unrolled kernels and the plain ones. */
@Tag("slow")
class RowTimingTest {
  private static final int SAMPLES = 3000;

  @ParameterizedTest
  @EnumSource(names = {"P256", "P384"})
  void theLoopsHideDeltaTheFactorAndTheChoiceBits(Curve curve) throws Exception {
    var batch = new Batch(curve, new byte[32], 1, 2);
    var rows = new RiggedRows(batch.parameters);
    byte[] context = new byte[curve.hashBytes()];
    byte[] y = Seeded.bytes(new Random(1), 2 * batch.xi * curve.scalarBytes());
    var corrections = new Reader(y, 1).region(y.length);
    long[] first = new long[batch.xi * batch.wide.limbs()];
    long[] second = first.clone();
    new Dudect(
            batch.parameters.lambda() / 8,
            SAMPLES,
            secret -> {
              var corrector = new Corrector(batch, context, rows.withDelta(secret), corrections);
              SecretScalar factor = SecretScalar.reduce(curve, secret);
              return () -> {
                corrector.correct(0, factor, factor, first, second);
                return y;
              };
            })
        .findsNoLeak("the coordinator's rows on " + curve.id());

    List<Scalar> gadget = batch.gadget(context, context);
    new Dudect(
            batch.xi / 8,
            SAMPLES,
            choices -> {
              var collector =
                  new Collector(batch, context, rows.withChoices(choices), corrections, gadget);
              var mu = new CheckValues(batch, context, gadget.getFirst());
              return () -> collector.collect(0, gadget.getLast(), mu);
            })
        .findsNoLeak("the cosigner's rows on " + curve.id());
  }
}
