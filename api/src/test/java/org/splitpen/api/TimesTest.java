package org.splitpen.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource({"90s,PT90S", "30m,PT30M", "30 min,PT30M", "24H,PT24H", "7d,P7D", "2 days,P2D"})
  void readsALength(String typed, Duration expected) {
    assertThat(Times.length(typed)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0s", "-1h", "1.5h", "1 month", "1h30m", "99999999999999999999d"})
  void refusesAnyOtherLength(String typed) {
    assertThatThrownBy(() -> Times.length(typed)).hasMessageContaining("not a length of time");
  }

  @ParameterizedTest
  @CsvSource({
    "2030-01-31,2030-01-31T23:59:59Z",
    "2030-01-31T18:00:00Z,2030-01-31T18:00:00Z",
    "2030-01-31 18:00+02:00,2030-01-31T16:00:00Z"
  })
  void readsAnEnd(String typed, Instant expected) {
    assertThat(Times.end(typed)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"01/02/2030", "2030-02-30", "2030-01-31T18:00", "+999999999-01-01"})
  void refusesAnEndThatIsAmbiguousOrImpossible(String typed) {
    assertThatThrownBy(() -> Times.end(typed)).hasMessageContaining("not a date");
  }
}
