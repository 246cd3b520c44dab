package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.e2e.faults.Fault.Kind;

/**
 * One fault of each kind. Then each promise is broken from outside, and the harness must name it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ShortRunTest {
  /** Its restarts overlap, which keeps the run short. */
  private static final long SEED = 26_581;

  private static final int AFTER_THE_RUN = 2;

  private final Plan plan = Plan.of(SEED, "2+1", Kind.values().length, 300);
  @AutoClose private final Harness harness = new Harness(plan);
  private final Installation installation = harness.installation;
  private boolean kept;

  @Test
  @Order(1)
  void everyPromiseIsKeptThroughEachKindOfFault() {
    harness.require(harness::setUp);
    harness.require(harness::endure);
    harness.require(harness::inspect);
    kept = true;
  }

  @Test
  @Order(AFTER_THE_RUN)
  void aPrivateKeyOnADiskIsFound() {
    assertBreaks(
        Promise.NEVER_WHOLE,
        "stray",
        () -> {
          Path stray = installation.cosigner().machine.file("stray");
          harness.imported.writeTo(stray);
          harness.lookForTheKey();
          Files.delete(stray);
        });
  }

  @ParameterizedTest
  @EnumSource
  @Order(AFTER_THE_RUN)
  void aDroppedRecordIsMissed(PartyRole role) {
    assertBreaks(
        Promise.CONSENT_AND_RECORD,
        "the %s has no record".formatted(role),
        () -> {
          Storage storage = installation.party(role).storage;
          storage.run("create table dropped as select * from audit_record where " + newRecord());
          storage.run("delete from audit_record where hash in (select hash from dropped)");
          harness.compareRecords();
          storage.run("insert into audit_record select * from dropped");
        });
  }

  @ParameterizedTest
  @EnumSource
  @Order(AFTER_THE_RUN)
  void aReplayedRecordIsAPresignatureSpentTwice(PartyRole role) {
    assertBreaks(
        Promise.NONCE_ONCE,
        "the %s spent the presignature".formatted(role),
        () -> {
          Storage storage = installation.party(role).storage;
          storage.run(
              "insert into audit_record (chain, number, time, notable, hash, body)"
                  + " select 'replayed', position, time, notable, hash, body from audit_record where "
                  + newRecord());
          harness.compareRecords();
          storage.run("delete from audit_record where chain = 'replayed'");
        });
  }

  @Test
  @Order(AFTER_THE_RUN)
  void anAlteredSignatureIsRefused() {
    assertBreaks(
        Promise.VERIFIED,
        "bad signature",
        () ->
            harness.signatures.ask(
                firstKey(),
                digest -> {
                  var signature = harness.module().sign(firstKey().name(), digest);
                  signature.ifPresent(bytes -> bytes[bytes.length - 1] ^= 1);
                  return signature;
                }));
  }

  @Test
  @Order(AFTER_THE_RUN)
  void aChangedPinIsSeen() {
    assertBreaks(
        Promise.OWN_PINS,
        "the cosigner's committee",
        () -> {
          installation.cosigner().storage.run("update committee set own = not own");
          harness.comparePins();
          installation.cosigner().storage.run("update committee set own = not own");
        });
  }

  @Test
  @Tag("slow")
  @Order(AFTER_THE_RUN)
  void aCallThatDoesNotEndIsSeen() {
    assertBreaks(
        Promise.RESUMES,
        "did not end",
        () -> {
          long host = harness.module().process().pid();
          installation.coordinator().machine.ok("kill -STOP $1", host);
          harness.signatures.ask(firstKey(), harness.module());
          installation.coordinator().machine.ok("kill -CONT $1", host);
        });
  }

  // From here on the damage stays.

  @Test
  @Order(3)
  void aSignatureWithAKeyThatTheCosignerStoppedIsSeen() {
    assertBreaks(
        Promise.CONSENT_AND_RECORD,
        "had disabled the key",
        () -> {
          installation.cosigner().admin().setEnabled(harness.keys.stopped().id(), true);
          sign(harness.keys.stopped());
          harness.compareRecords();
        });
  }

  @Test
  @Order(4)
  void aDestroyedSealingKeyIsALostKey() {
    assertBreaks(
        Promise.NO_KEY_LOST,
        firstKey().name() + " cannot be refreshed: the cosigner says: the HSM",
        () -> {
          installation.cosigner().hsm.destroyKeysOf(firstKey().id());
          harness.service().proveShares(firstKey(), Duration.ZERO);
        });
  }

  @Test
  @Order(5)
  void aReplicaThatStaysDownIsSeenThoughAnotherServes() {
    Replica last = installation.coordinator().replicas.getLast();
    assertBreaks(
        Promise.RESUMES,
        last.name + " ended by itself",
        () -> {
          last.kill();
          harness.service().resumes(Duration.ZERO);
        });
  }

  @Test
  @Order(6)
  void sheetsAndAKitRestoreEveryKeyButOneThatTheKitLacks() {
    assumeTrue(kept);
    PartyClient coordinator = installation.coordinator().admin();
    Waiting.until(
        Waiting.PATIENCE,
        () -> harness.keys.created(coordinator.createKey(KeyMaker.order(harness.keys))));
    String late = harness.keys.all().getLast().name();

    assertThat(assertBreaks(Promise.RESTORABLE, late, harness::recover))
        .containsExactly(late + " was not restored");
  }

  /** Returns how the promise was broken. No other may be. */
  private List<String> assertBreaks(Promise promise, String how, Harness.Step sabotage) {
    assumeTrue(kept);
    try {
      assertThatThrownBy(() -> harness.require(sabotage))
          .hasNoCause()
          .hasMessageContainingAll(promise.toString(), how, plan.toString(), "round 1: ");
    } catch (AssertionError e) {
      harness.breaches.take();
      throw e;
    }
    var broken = harness.breaches.take();
    assertThat(broken).containsOnlyKeys(promise);
    return broken.get(promise);
  }

  private Keys.Key firstKey() {
    assumeTrue(kept);
    return harness.keys.all().getFirst();
  }

  private void sign(Keys.Key key) {
    Waiting.until(
        Waiting.PATIENCE, () -> assertThat(harness.signatures.ask(key, harness.module())).isTrue());
  }

  /** Signs, and returns the condition that finds its record. */
  private String newRecord() {
    sign(firstKey());
    return "body like '%%%s%%'".formatted(harness.signatures.released().getLast().digest());
  }
}
