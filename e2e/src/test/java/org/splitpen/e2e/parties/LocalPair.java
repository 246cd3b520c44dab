package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.client.Patience;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.keys.Refresh;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.peers.Pairing;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.coordinator.audit.Exchanger;
import org.splitpen.coordinator.cosigners.Paired;

/** A coordinator and a cosigner, paired. */
record LocalPair(LocalParty coordinator, LocalParty cosigner) implements AutoCloseable {
  static final byte[] DIGEST = Fingerprint.sha256().digest(new byte[0]);

  static LocalPair start(Path dir) throws IOException {
    var coordinator = LocalParty.init(PartyRole.COORDINATOR, dir.resolve("coordinator")).start();
    return paired(
        coordinator, LocalParty.init(PartyRole.COSIGNER, dir.resolve("cosigner")).start());
  }

  static LocalPair paired(LocalParty coordinator, LocalParty cosigner) {
    coordinator.admin.pair(
        new Pairing(cosigner.invite("coordinator", Role.COORDINATOR, null), null, null));
    return new LocalPair(coordinator, cosigner);
  }

  LocalParty party(PartyRole role) {
    return role == PartyRole.COORDINATOR ? coordinator : cosigner;
  }

  void add(LocalCommittee committee) {
    coordinator.add(committee, false);
    cosigner.add(committee, false);
  }

  KeyView refresh(KeyView key) {
    return Patience.awaitingMaterial(
        () -> coordinator.admin.refresh(key.id(), new Refresh(null)), _ -> {});
  }

  /** Waits until both parties have the key at this epoch, with or without backups. */
  void awaitBoth(KeyView key, long epoch, boolean backedUp) {
    await()
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(() ->
            assertThat(List.of(coordinator.held(key), cosigner.held(key)))
                .extracting(KeyView::epoch, KeyView::backedUp)
                .containsOnly(tuple(epoch, backedUp)));
  }

  KeyView createKey(String name) {
    return createKey(name, null);
  }

  KeyView createKey(String name, String protocol) {
    return Patience.awaitingMaterial(
        () -> coordinator.admin.createKey(new NewKey(name, null, protocol, null, null)), _ -> {});
  }

  Signed sign(KeyView key) {
    return coordinator.admin.sign(key.id(), DIGEST, null);
  }

  void assertSigns(KeyView key) {
    assertVerifies(key, DIGEST, sign(key));
  }

  static void assertVerifies(KeyView key, byte[] digest, Signed signed) {
    var curve = new ECDomainParameters(ECNamedCurveTable.getByName(key.curve()));
    var verifier = new ECDSASigner();
    verifier.init(
        false,
        new ECPublicKeyParameters(
            curve.getCurve().decodePoint(HexFormat.of().parseHex(key.publicKey())), curve));
    var pair = ASN1Sequence.getInstance(HexFormat.of().parseHex(signed.der()));
    BigInteger r = ASN1Integer.getInstance(pair.getObjectAt(0)).getValue();
    BigInteger s = ASN1Integer.getInstance(pair.getObjectAt(1)).getValue();
    assertThat(verifier.verifySignature(digest, r, s)).isTrue();
  }

  static Problem assertFails(ProblemType type, ThrowingCallable call) {
    Problem problem = catchThrowableOfType(Problem.class, call);
    assertThat(problem).as("a problem of type %s", type).isNotNull();
    assertThat(problem.type()).as(problem.detail()).isEqualTo(type);
    return problem;
  }

  /** Runs {@code count} calls at once, and returns each one's result or problem. */
  static List<Object> atOnce(int count, IntFunction<Object> call) throws Exception {
    var start = new CyclicBarrier(count);
    var tasks = new ArrayList<Callable<Object>>();
    for (int i = 0; i < count; i++) {
      int index = i;
      tasks.add(() -> {
        start.await();
        try {
          return call.apply(index);
        } catch (Problem problem) {
          return problem.type();
        }
      });
    }
    try (var threads = Executors.newFixedThreadPool(count)) {
      return threads.invokeAll(tasks).stream().map(Future::resultNow).toList();
    }
  }

  /** Pairing's event has the coordinator call at once, and not in up to 5 s. */
  void haveCoordinatorCall() {
    coordinator.publish(
        new Paired(
            coordinator
                .store
                .read(tables -> tables.peers().find(cosigner.fingerprint()))
                .orElseThrow()));
  }

  void provision(KeyView key, Card card, int count) {
    var done =
        CompletableFuture.runAsync(
            () -> new CardClient(cosigner.admin).provision(key, card, count));
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> {
          haveCoordinatorCall();
          return done.isDone();
        });
    if (done.state() == Future.State.FAILED) {
      throw (RuntimeException) done.exceptionNow();
    }
  }

  void exchangeCheckpoints() {
    coordinator.bean(Exchanger.class).exchangeWithAll();
  }

  /** Undoes what a test did to the wire, and to the parties' opinions of each other. */
  void mend() {
    cosigner.wire.mend();
    for (LocalParty party : List.of(coordinator, cosigner)) {
      party.fuse.replace();
    }
    // Or a restored database would raise its alarms in the next test.
    exchangeCheckpoints();
    for (LocalParty party : List.of(coordinator, cosigner)) {
      party.sql("update peer set faults = 0, last_fault = null");
      party.admin.clearAlarms();
    }
  }

  @Override
  public void close() {
    try (cosigner) {
      coordinator.close();
    }
  }
}
