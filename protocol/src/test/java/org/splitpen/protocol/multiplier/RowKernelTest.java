package org.splitpen.protocol.multiplier;

import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.ot.Parameters;
import org.splitpen.protocol.wire.Region;
import org.splitpen.protocol.wire.Writer;

class RowKernelTest {
  static Stream<Arguments> kernels() {
    return Stream.of(Curve.values()).flatMap(RowKernelTest::kernelsOn);
  }

  static Stream<Arguments> kernelsOn(Curve curve) {
    return Stream.of(new JavaKernel(curve), RowKernel.fastest(curve))
        .limit(NativeKernel.isUsable() ? 2 : 1)
        .map(kernel -> Arguments.of(curve, kernel));
  }

  /** So that the other tests cannot pass over it unseen. */
  @Test
  void theNativeKernelIsUsedExactlyWhereTheProcessorCanRunIt() throws Exception {
    assertThat(RowKernel.fastest(Curve.P256) instanceof NativeKernel)
        .isEqualTo(Files.readString(Path.of("/proc/cpuinfo")).contains("avx512ifma"));
  }

  /** Hashes never give such values, so they come in through {@code collect}. */
  @ParameterizedTest
  @MethodSource("kernels")
  void arithmeticOnEveryPairOfEdges(Curve curve, RowKernel kernel) {
    BigInteger q = Oracle.order(curve);
    List<BigInteger> edges = Oracle.edges(q);
    int xi = new Parameters(curve).xi();
    IntFunction<BigInteger> a = k -> edges.get(k / 2 % edges.size());
    long[] all = new Random(1).longs(xi, -1, 0).toArray();
    long[] some = new Random(1).longs(xi, -1, 1).toArray();
    for (BigInteger edge : edges) {
      int turn = edges.indexOf(edge);
      IntFunction<BigInteger> b =
          k -> edges.get((k / 2 / edges.size() + k % 2 + turn) % edges.size());
      List<Scalar> g = IntStream.range(0, xi).mapToObj(l -> scalar(curve, b.apply(2 * l))).toList();
      long[] p0 = kernel.newPairs();
      long[] p1 = kernel.newPairs();
      kernel.collect(all, region(curve, 2 * xi, a), scalar(curve, ZERO), p0);
      kernel.collect(some, region(curve, 2 * xi, b), scalar(curve, edge), p1);
      IntFunction<BigInteger> chosen =
          k -> some[k / 2] == 0 ? ZERO : b.apply(k).subtract(k % 2 == 0 ? ZERO : edge);

      Region y = region(curve, 2 * xi, _ -> ZERO);
      kernel.correct(p0, p1, bytes(curve, 2, k -> k == 0 ? edge : edge.negate()), y);
      IntFunction<BigInteger> corrected =
          k -> a.apply(k).subtract(chosen.apply(k)).add(k % 2 == 0 ? edge : edge.negate());
      assertThat(y.array()).isEqualTo(region(curve, 2 * xi, corrected).array());

      byte[] values = new byte[xi * curve.scalarBytes()];
      kernel.checkValues(scalar(curve, edge), p1, values);
      assertThat(values)
          .isEqualTo(
              bytes(
                  curve, xi, l -> edge.multiply(chosen.apply(2 * l)).add(chosen.apply(2 * l + 1))));

      byte[] sum = new byte[curve.scalarBytes()];
      kernel.gadget(g).sum(p0, sum);
      BigInteger expected =
          IntStream.range(0, xi)
              .mapToObj(l -> a.apply(2 * l).multiply(b.apply(2 * l)))
              .reduce(ZERO, BigInteger::add);
      assertThat(new BigInteger(1, sum)).isEqualTo(expected.mod(q));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theTwinsMakeTheSamePadsUpToTheLastRowOfTheLargestBatch(Curve curve) {
    assumeTrue(NativeKernel.isUsable());
    var parameters = new Parameters(curve);
    var random = new Random(1);
    for (int i : new int[] {0, 1, 127, 1023}) {
      byte[] context = Seeded.bytes(random, curve.hashBytes());
      long[] rows = random.longs((long) parameters.xi() * parameters.rowWords()).toArray();
      List<byte[]> pads =
          Stream.of(new JavaKernel(curve), new NativeKernel(curve))
              .map(kernel -> {
                long[] pairs = kernel.newPairs();
                kernel.pad(context, i * parameters.xi(), rows, pairs);
                Region y = region(curve, 2 * parameters.xi(), _ -> ZERO);
                kernel.correct(pairs, kernel.newPairs(), bytes(curve, 2, _ -> ZERO), y);
                return y.array();
              })
              .toList();
      assertThat(pads.getLast()).isEqualTo(pads.getFirst());
    }
  }

  @Test
  void anArrayThatIsTooShortNeverReachesTheLibrary() {
    assumeTrue(NativeKernel.isUsable());
    Curve curve = Curve.P256;
    var kernel = new NativeKernel(curve);
    long[] pairs = kernel.newPairs();
    Scalar one = Scalar.of(curve, 1);
    List<Runnable> calls =
        List.of(
            () -> kernel.pad(new byte[31], 0, new long[1024], pairs),
            () -> kernel.pad(new byte[32], 0, new long[1023], pairs),
            () -> kernel.pad(new byte[32], 0, new long[1024], new long[pairs.length - 1]),
            () -> kernel.correct(pairs, pairs, new byte[64], region(curve, 1023, _ -> ZERO)),
            () -> kernel.collect(new long[511], region(curve, 1024, _ -> ZERO), one, pairs),
            () -> kernel.checkValues(one, pairs, new byte[512 * 32 - 1]));
    calls.forEach(it -> assertThatThrownBy(it::run).isInstanceOf(IndexOutOfBoundsException.class));
  }

  private static Scalar scalar(Curve curve, BigInteger value) {
    return Scalar.decode(curve, bytes(curve, 1, _ -> value)).orElseThrow();
  }

  private static byte[] bytes(Curve curve, int count, IntFunction<BigInteger> values) {
    var out = new Writer();
    for (int k = 0; k < count; k++) {
      BigInteger value = values.apply(k).mod(Oracle.order(curve));
      out.bytes(BigIntegers.asUnsignedByteArray(curve.scalarBytes(), value));
    }
    return out.finish();
  }

  /** With other bytes on both sides, which a kernel must leave alone. */
  private static Region region(Curve curve, int count, IntFunction<BigInteger> values) {
    byte[] content = bytes(curve, count, values);
    var out = new Writer(content.length + 66);
    Region region = out.u16(0xffff).reserve(content.length);
    out.bytes(Seeded.bytes(new Random(1), 64));
    System.arraycopy(content, 0, region.array(), region.offset(), content.length);
    return region;
  }
}
