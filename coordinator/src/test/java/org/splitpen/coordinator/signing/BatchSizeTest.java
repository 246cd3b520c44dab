package org.splitpen.coordinator.signing;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.link.BatchSizes;

class BatchSizeTest {
  private static final Duration QUICK = Duration.ofMillis(10);
  private static final Duration NEAR = Duration.ofMillis(1);
  private static final Duration FAR = Duration.ofMillis(100);

  /** Beside its round trips, a batch takes {@code each} for every presignature. */
  private static BatchSize underLoad(IntPredicate fits, Duration roundTrip, Duration each) {
    var size = new BatchSize(new BatchSizes(8, 1024), fits);
    for (int i = 0; i < 20; i++) {
      Duration took = roundTrip.multipliedBy(3).plus(each.multipliedBy(size.current()));
      size.adapt(took, QUICK, roundTrip);
    }
    return size;
  }

  @Test
  void aLinkBeginsWithEightAndGrowsWithDemandAsFarAsMemoryAllows() {
    assertThat(new BatchSize(new BatchSizes(8, 1024), _ -> true).current()).isEqualTo(8);
    assertThat(underLoad(_ -> true, NEAR, ZERO).current()).isEqualTo(BatchSize.LARGEST_NEARBY);
    assertThat(underLoad(count -> count <= 50, NEAR, ZERO).current()).isEqualTo(32);
  }

  @Test
  void longRoundTripsMakeItLarger() {
    assertThat(underLoad(_ -> true, FAR, Duration.ofMillis(1)).current())
        .isEqualTo(BatchSize.LARGEST);
  }

  @Test
  void itShrinksWhenDemandFallsButNotBelowEight() {
    BatchSize size = underLoad(_ -> true, NEAR, ZERO);
    size.adapt(QUICK, Duration.ofMinutes(1), NEAR);
    assertThat(size.current()).isEqualTo(BatchSize.LARGEST_NEARBY / 2);
    IntStream.range(0, 20).forEach(_ -> size.adapt(QUICK, Duration.ofMinutes(1), NEAR));
    assertThat(size.current()).isEqualTo(8);
  }

  @Test
  void aBatchThatWouldKeepCallersWaitingDoesNotGrow() {
    assertThat(underLoad(_ -> true, NEAR, Duration.ofMillis(20)).current()).isEqualTo(16);
    assertThat(underLoad(_ -> true, NEAR, Duration.ofMillis(50)).current()).isEqualTo(8);
  }
}
