package org.splitpen.store.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.store.Store;
import org.splitpen.store.TestDatabase;

@ParameterizedClass
@EnumSource(TestDatabase.class)
class OutboxTest {
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

  @Parameter TestDatabase kind;
  @TempDir Path dir;

  /** The texts that are due after {@code work}, in the order of sending. */
  private List<String> dueAfter(Consumer<Outbox> work) throws Exception {
    try (var database = kind.create(dir).get()) {
      return Store.await(
          database.submit(sql -> {
            var outbox = new Outbox(sql);
            outbox.open();
            work.accept(outbox);
            var texts = new ArrayList<String>();
            for (var next = outbox.next(NOW); next.isPresent(); next = outbox.next(NOW)) {
              texts.add(next.get().text());
              outbox.remove(next.get());
            }
            return texts;
          }));
    }
  }

  @Test
  void aFloodOfRequestsLosesItsOldestAndNoAlarm() throws Exception {
    assertThat(
            dueAfter(outbox -> {
              outbox.add("alarm", "alarm", Map.of());
              for (int i = 0; i <= Outbox.LONGEST; i++) {
                outbox.add("request.waiting", "request " + i, Map.of());
              }
            }))
        .hasSize(1 + Outbox.LONGEST)
        .startsWith("alarm", "request 1");
  }

  @Test
  void oneThatFailedWaitsForItsTimeAndBehindNews() throws Exception {
    assertThat(
            dueAfter(outbox -> {
              List.of("later", "again", "news").forEach(it -> outbox.add("a", it, Map.of()));
              outbox.postpone(outbox.next(NOW).orElseThrow(), NOW.plusSeconds(1));
              outbox.postpone(outbox.next(NOW).orElseThrow(), NOW);
            }))
        .containsExactly("news", "again");
  }

  @Test
  void aShutOutboxKeepsNothing() throws Exception {
    assertThat(
            dueAfter(outbox -> {
              outbox.add("a", "before", Map.of());
              outbox.shut();
              outbox.add("a", "meanwhile", Map.of());
              outbox.open();
              outbox.add("a", "after", Map.of());
            }))
        .containsExactly("after");
  }
}
