package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitpen.e2e.faults.Fault.Kind;

class ScheduleTest {
  private static final Layout REPLICAS = Layout.parse("2+2");

  @Test
  void theSeedDecidesTheSchedule() {
    assertThat(Schedule.draw(7, REPLICAS, 200))
        .isEqualTo(Schedule.draw(7, REPLICAS, 200))
        .isNotEqualTo(Schedule.draw(8, REPLICAS, 200));
  }

  @Test
  void everyKindComesOnceBeforeAnyComesAgain() {
    assertThat(faults(REPLICAS, Kind.values().length))
        .extracting(Fault::kind)
        .containsExactlyInAnyOrder(Kind.values());
  }

  @Test
  void aPartyOnSqliteHasNoFaultOfPostgres() {
    assertThat(faults(Layout.parse("1+1"), 200))
        .hasSize(200)
        .noneMatch(it -> it.kind() == Kind.RESTART_POSTGRES || it.toDatabase());
  }

  private static List<Fault> faults(Layout layout, int count) {
    return Schedule.draw(7, layout, count).stream().flatMap(it -> it.faults().stream()).toList();
  }
}
