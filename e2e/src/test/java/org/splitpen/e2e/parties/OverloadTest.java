package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.DIGEST;
import static org.splitpen.e2e.parties.LocalPair.assertFails;
import static org.splitpen.e2e.parties.LocalPair.assertVerifies;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;

/** A coordinator with room for 8 requests, whose cosigner keeps signatures waiting. */
class OverloadTest extends WithPair {
  private final AtomicInteger held = new AtomicInteger();
  private KeyView key;

  @BeforeAll
  void limit() throws IOException {
    coordinator.edit("# requests-at-once: .*", "requests-at-once: 8");
    coordinator.restart();
    key = pair.createKey("busy");
  }

  private PartyClient signer(String name) {
    return new PartyClient(LocalParty.join(coordinator.invite(name, Role.SIGNER, null, key.id())));
  }

  /** Holds the next {@code count} signatures until the result is completed. */
  private CompletableFuture<Boolean> hold(int count) {
    var released = new CompletableFuture<Boolean>();
    held.set(0);
    cosigner.wire.delivers =
        step -> !step.equals("sign request") || held.incrementAndGet() > count || released.join();
    return released;
  }

  @Test
  void aFloodIsRefusedAtHalfTheRoomAndAnotherClientStillSigns() throws Exception {
    try (var flood = signer("flood");
        var other = signer("other");
        var threads = Executors.newCachedThreadPool()) {
      var released = hold(4);
      var waiting =
          Stream.generate(() -> threads.submit(() -> flood.sign(key.id(), DIGEST, null)))
              .limit(4)
              .toList();
      try {
        await().until(() -> held.get() == 4);

        assertThat(assertFails(ProblemType.OVERLOADED, () -> flood.sign(key.id(), DIGEST, null)))
            .hasMessageContaining("8 requests");
        assertVerifies(key, DIGEST, other.sign(key.id(), DIGEST, null));
      } finally {
        released.complete(true);
      }
      for (Future<Signed> signature : waiting) {
        assertVerifies(key, DIGEST, signature.get());
      }
      assertVerifies(key, DIGEST, flood.sign(key.id(), DIGEST, null));
    }
  }

  @Test
  void aPartyThatIsToldToStopFinishesWhatIsUnderWayAndTakesNoMore() throws Exception {
    try (var client = signer("patient");
        var late = signer("late");
        var threads = Executors.newCachedThreadPool()) {
      var released = hold(1);
      Future<Signed> signature = threads.submit(() -> client.sign(key.id(), DIGEST, null));
      await().until(() -> held.get() == 1);
      Future<?> stopped = threads.submit(coordinator::close);
      try {
        await().untilAsserted(() -> assertFails(ProblemType.PARTY_UNREACHABLE, late::identity));
      } finally {
        released.complete(true);
        stopped.get();
        coordinator.start();
      }

      assertVerifies(key, DIGEST, signature.get());
    }
  }
}
