package org.splitpen.protocol.ot;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.timing.Dudect;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The steps that touch Delta or choice bits. */
@Tag("slow")
class OtTimingTest {
  private static final int SAMPLES = 4000;
  private static final byte[] ID = new byte[32];

  private static final byte[] ZEROS = new byte[96];

  private final Random random = new Random(1);

  /** Its first draw is {@code first}. */
  private SecureRandom beginningWith(byte[] first) {
    return new SecureRandom() {
      private boolean drawn;

      @Override
      public void nextBytes(byte[] bytes) {
        if (drawn) {
          random.nextBytes(bytes);
        } else {
          System.arraycopy(first, 0, bytes, 0, bytes.length);
        }
        drawn = true;
      }
    };
  }

  private byte[][] seeds(Parameters parameters) {
    return Stream.generate(() -> Seeded.bytes(random, 32))
        .limit(parameters.lambda())
        .toArray(byte[][]::new);
  }

  @ParameterizedTest
  @EnumSource(names = {"P256", "SECP256K1"})
  void aBaseOtHidesItsBitOfDelta(Curve curve) throws Exception {
    byte[] everyOtherBit = new byte[16];
    Arrays.fill(everyOtherBit, (byte) 0xaa);
    var chooser = new BaseOtChooser(curve, ID, beginningWith(everyOtherBit), new Writer());
    var reply = new BaseOt.Pair(Scalar.of(curve, 2).timesBase(), Scalar.of(curve, 3).timesBase());
    new Dudect(
            2,
            SAMPLES,
            secret -> {
              int i = 2 * random.nextInt(64) + (secret[0] & 1);
              byte[] uniform = Seeded.bytes(random, curve.wideBytes());
              return () -> new Object[] {chooser.pair(i, uniform), chooser.seed(i, reply)};
            })
        .findsNoLeak("a base OT on " + curve.id());
  }

  @Test
  void thePrgHidesTheSeedThatDeltaChose() throws Exception {
    byte[] column = new byte[96];
    try (var prg = new Prg(new Parameters(Curve.P256), ID, column.length)) {
      new Dudect(
              32,
              100_000,
              seed ->
                  () -> {
                    prg.mask(seed, ZEROS, column, 0);
                    return column;
                  })
          .findsNoLeak("the PRG");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"P256", "P384"})
  void anExtensionHidesDeltaAndTheChoiceBits(Curve curve) throws Exception {
    var parameters = new Parameters(curve);
    var extension = new Extension(parameters, ID, 512, ID);
    int m1Bytes = Extension.messageBytes(parameters, 512);
    var cosigner = new CosignerSeeds(parameters, seeds(parameters), seeds(parameters));
    // A new bid each time, or the fixed choice bits would fix chi, which is public and is branched
    // on.
    new Dudect(
            extension.columnBytes(),
            SAMPLES,
            choices -> {
              var drawn = beginningWith(choices);
              var fresh = new Extension(parameters, Seeded.bytes(random, 32), 512, ID);
              return () -> cosigner.extend(fresh, drawn, new Writer(m1Bytes));
            })
        .findsNoLeak("the cosigner's extension on " + curve.id());

    var m1 = new Writer(m1Bytes);
    cosigner.extend(extension, new SecureRandom(), m1).close();
    byte[] message = m1.finish();
    byte[][] seeds = seeds(parameters);
    new Dudect(
            parameters.lambda() / 8,
            SAMPLES,
            delta -> {
              var coordinator = new CoordinatorSeeds(parameters, RiggedRows.words(delta), seeds);
              return () -> coordinator.extend(extension, new Reader(message, 2));
            })
        .findsNoLeak("the coordinator's extension on " + curve.id());
  }
}
