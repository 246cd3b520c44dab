package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** nginx in front of two replicas of each party, as real processes. */
@Tag("slow")
class FailoverTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int CLIENTS = 2;
  private static Cluster cluster;

  @BeforeAll
  static void followTheGuide() throws IOException {
    cluster = new Cluster();
    assertThat(cluster.up()).containsPattern("(?s)https://\\S+ +\\S+ +ready\n.*ready\n");
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void noHandshakeIsLostWhileEachReplicaInTurnIsRestarted(String signal) throws IOException {
    assertNoHandshakeIsLost(
        signal,
        (replica, more) -> {
          cluster.signal(replica, signal);
          more.run();
          cluster.startAgain(replica);
        });
  }

  @Test
  void noHandshakeIsLostWhileEachReplicaInTurnStalls() throws IOException {
    assertNoHandshakeIsLost(
        "stalls",
        (replica, more) -> {
          cluster.signal(replica, "STOP");
          try {
            more.run();
          } finally {
            cluster.signal(replica, "CONT");
          }
        });
  }

  @Test
  void signingStopsWithTheDatabaseAndResumesUnaided() {
    Shell shell = cluster.shellWithKey("database");
    Openssl.assertSigns(shell);
    cluster.postgres.crash();
    try {
      shell.run("splitpen sign $KEY message --out lost").fails(1, "the database is unavailable");
    } finally {
      cluster.postgres.start();
    }

    await().atMost(PATIENCE).untilAsserted(() -> Openssl.assertSigns(shell));
  }

  /** {@code fault} gets a replica, and what waits for more handshakes. */
  private static void assertNoHandshakeIsLost(String key, BiConsumer<String, Runnable> fault)
      throws IOException {
    Shell shell = cluster.shellWithKey(key);
    var lost = new ConcurrentLinkedQueue<Result>();
    var tried = new AtomicInteger();
    var done = new AtomicBoolean();
    Runnable more =
        () -> {
          int goal = tried.get() + 40;
          await().atMost(PATIENCE).until(() -> tried.get() > goal);
        };
    try (var nginx = new Nginx(shell);
        var clients = Executors.newFixedThreadPool(CLIENTS)) {
      for (int i = 0; i < CLIENTS; i++) {
        clients.execute(() -> {
          while (!done.get()) {
            Result handshake = nginx.get("");
            if (handshake.status() != 0) {
              lost.add(handshake);
            }
            tried.incrementAndGet();
          }
        });
      }
      try {
        more.run();
        for (String replica : Cluster.REPLICAS) {
          fault.accept(replica, more);
          await().atMost(PATIENCE).until(() -> !shell.ok("splitpen peer list").contains("DOWN"));
          more.run();
        }
      } finally {
        done.set(true);
      }
    }

    System.out.printf("%s: %d handshakes, %d lost%n", key, tried.get(), lost.size());
    assertThat(lost).as(() -> shell.ok("cat error.log") + cluster.logs()).isEmpty();
    shell.ok(
        """
        splitpen audit export --out a.jsonl
        splitpen audit export --out b.jsonl --profile "$SPLITPEN_COSIGNER_PROFILE"
        splitpen audit verify a.jsonl b.jsonl
        """);
  }
}
