package org.splitpen.protocol.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The leakage test of Reparaz, Balasch and Verbauwhede: a step is timed with the secret 00..01 and
 * with random ones, in random order, and Welch's t says whether the times differ.
 *
 * @param subject makes a step of a secret, off the clock
 */
public record Dudect(int secretBytes, int samples, Function<byte[], Callable<?>> subject) {
  /** Noise alone all but never reaches this. */
  public static final double LEAK = 10;

  private static final int PREPARED_AT_ONCE = 100;
  private static final int NEIGHBOURS = 10;

  /** Keeps the compiler from dropping a step whose result nobody reads. */
  @SuppressWarnings("NonFinalStaticField")
  static volatile Object sink;

  public void findsNoLeak(String name) throws Exception {
    assertThat(t(name)).as("the t of %s", name).isLessThan(LEAK);
  }

  /** The median of a few rounds, so that neither noise nor the compiler's work decides. */
  public double t(String name) throws Exception {
    var random = new Random(1);
    round(random);
    double[] rounds = {round(random), round(random), round(random)};
    Arrays.sort(rounds);
    System.out.printf("timing: t = %.1f in %d samples of %s%n", rounds[1], samples, name);
    return rounds[1];
  }

  private double round(Random random) throws Exception {
    boolean[] fixed = new boolean[samples];
    long[] nanos = new long[samples];
    var steps = new Callable<?>[PREPARED_AT_ONCE];
    for (int first = 0; first < samples; first += steps.length) {
      for (int i = 0; i < steps.length; i++) {
        fixed[first + i] = random.nextBoolean();
        steps[i] = subject.apply(secret(fixed[first + i], random));
      }
      for (int i = 0; i < steps.length; i++) {
        long began = System.nanoTime();
        sink = steps[i].call();
        nanos[first + i] = System.nanoTime() - began;
      }
    }
    removeDrift(nanos);
    // Interruptions make a long tail, which would drown a small difference.
    long[] sorted = Arrays.stream(nanos).sorted().toArray();
    return DoubleStream.of(0.25, 0.5, 0.75, 0.9, 0.99)
        .map(kept -> welch(nanos, fixed, sorted[(int) (kept * samples)]))
        .max()
        .orElseThrow();
  }

  /** A shared machine changes speed by far more than a leak does, but seldom within a few steps. */
  private static void removeDrift(long[] nanos) {
    for (int first = 0; first < nanos.length; first += NEIGHBOURS) {
      long median =
          Arrays.stream(nanos, first, first + NEIGHBOURS).sorted().toArray()[NEIGHBOURS / 2];
      for (int i = first; i < first + NEIGHBOURS; i++) {
        nanos[i] -= median;
      }
    }
  }

  private byte[] secret(boolean fixed, Random random) {
    byte[] secret = new byte[secretBytes];
    random.nextBytes(secret);
    if (fixed) {
      Arrays.fill(secret, (byte) 0);
      secret[secretBytes - 1] = 1;
    }
    return secret;
  }

  /**
   * Longer times count as {@code cap}, so that a class which is always slower keeps its samples.
   */
  private static double welch(long[] nanos, boolean[] fixed, long cap) {
    double difference = 0;
    double variance = 0;
    for (boolean kind : new boolean[] {true, false}) {
      double[] times =
          IntStream.range(0, nanos.length)
              .filter(i -> fixed[i] == kind)
              .mapToDouble(i -> (double) Math.min(nanos[i], cap))
              .toArray();
      double mean = Arrays.stream(times).average().orElseThrow();
      double squares = Arrays.stream(times).map(it -> (it - mean) * (it - mean)).sum();
      difference += kind ? mean : -mean;
      variance += squares / (times.length - 1) / times.length;
    }
    return difference == 0 ? 0 : Math.abs(difference) / Math.sqrt(variance);
  }
}
