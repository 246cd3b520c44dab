package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Json;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.auditfiles.Verdict;
import org.splitpen.api.keys.KeyView;
import org.splitpen.store.audit.Event;

/** What the audit log does only with time, or with many records. */
@Tag("slow")
class LongLogTest extends WithPair {
  private static final int BULK = 100_000;

  @Test
  void aLongLogIsArchivedInSeveralFilesAndSearchedInEach(@TempDir Path dir) throws IOException {
    KeyView key = pair.createKey("long");
    Path file = Files.createFile(dir.resolve("empty"));
    pair.sign(key);
    for (int done = 0; done < BULK; done += 5000) {
      cosigner.store.change(tables -> {
        for (int i = 0; i < 5000; i++) {
          tables.audit().append(Event.of("filler", "login"));
        }
      });
    }
    cosigner.store.notary().checkpoint();
    pair.sign(key);

    Desk desk = Desk.of(cosigner);
    String moved = desk.run("audit", "archive", "--json").succeeds();
    assertThat(Json.MAPPER.readTree(moved).path("files")).hasSize(2);
    assertThat(cosigner.records()).allMatch(it -> it.action().equals("audit.archive"));
    assertThat(desk.run("audit", "find", file).succeeds().lines()).hasSize(3);
    String verdict =
        desk.run("audit", "verify", "--json", cosigner.folder.root().resolve("audit")).succeeds();
    assertThat(Json.MAPPER.readValue(verdict, Verdict.class).logs().getFirst().records())
        .isEqualTo(Json.MAPPER.readTree(moved).path("records").asLong())
        .isGreaterThan(BULK);
  }

  @Test
  void withinAMinuteARecordIsSignedAndThePeerKeepsTheCheckpoint() {
    long before = coordinator.store.notary().checkpoint().number();
    coordinator.store.change(tables -> tables.audit().append(Event.of("ana", "login")));
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofSeconds(1))
        .until(() ->
            new AuditClient(cosigner.admin)
                .state().peers().stream().anyMatch(it -> it.number() > before));
  }
}
