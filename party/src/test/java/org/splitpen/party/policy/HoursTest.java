package org.splitpen.party.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoursTest {
  /** 2027-01-08 is a Friday. Prague goes to UTC+2 on 2027-03-28, and back on 2027-10-31. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-01-08T06:59:59Z | false
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-01-08T07:00:00Z | true
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-01-08T16:59:59Z | true
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-01-08T17:00:00Z | false
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-01-09T12:00:00Z | false
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-03-26T06:30:00Z | false
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-03-29T06:30:00Z | true
          Mon-Fri 08:00-18:00 Europe/Prague | 2027-03-29T16:30:00Z | false
          Fri 22:00-06:00 UTC               | 2027-01-08T05:00:00Z | false
          Fri 22:00-06:00 UTC               | 2027-01-08T21:59:59Z | false
          Fri 22:00-06:00 UTC               | 2027-01-08T22:00:00Z | true
          Fri 22:00-06:00 UTC               | 2027-01-09T00:00:00Z | true
          Fri 22:00-06:00 UTC               | 2027-01-09T05:59:59Z | true
          Fri 22:00-06:00 UTC               | 2027-01-09T06:00:00Z | false
          Fri 22:00-06:00 UTC               | 2027-01-09T23:00:00Z | false
          Sun 23:00-01:00 UTC               | 2027-01-11T00:30:00Z | true
          Fri 18:00-00:00 UTC               | 2027-01-08T23:59:59Z | true
          Fri 18:00-00:00 UTC               | 2027-01-09T00:00:00Z | false
          Sat-Mon 00:00-24:00 Asia/Tokyo    | 2027-01-08T15:00:00Z | true
          Sat-Mon 00:00-24:00 Asia/Tokyo    | 2027-01-11T15:00:00Z | false
          """)
  void followTheWallClockOfTheirZone(String hours, Instant time, boolean open) {
    assertThat(Hours.parse(hours).contains(time)).isEqualTo(open);
  }

  @ParameterizedTest
  @CsvSource({
    "Sat 22:00-06:00, 2027-03-20, 480",
    "Sat 22:00-06:00, 2027-03-27, 420",
    "Sat 22:00-06:00, 2027-10-30, 540",
    "Sun 02:00-03:00, 2027-03-27, 0",
    "Sun 02:00-03:00, 2027-10-30, 120"
  })
  void aNightThatChangesTheClocksIsShorterOrLonger(String stretch, String saturday, long minutes) {
    Hours hours = Hours.parse(stretch + " Europe/Prague");
    var weekend =
        Stream.iterate(Instant.parse(saturday + "T00:00:00Z"), it -> it.plusSeconds(60))
            .limit(Duration.ofDays(2).toMinutes());
    assertThat(weekend.filter(hours::contains).count()).isEqualTo(minutes);
  }
}
