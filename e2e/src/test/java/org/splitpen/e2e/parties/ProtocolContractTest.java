package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;

/** What a key must do whatever its protocol. The tests share one key of each. */
class ProtocolContractTest extends WithPair {
  private final LocalCommittee ops =
      LocalCommittee.of("ops", 2, List.of(Curve.P256), "ana", "bo", "cy");

  static List<String> protocols() {
    return Protocols.names();
  }

  @BeforeAll
  void createKeys() {
    pair.add(ops);
    protocols().forEach(it -> pair.createKey(it, it));
  }

  private KeyView key(String protocol) {
    return coordinator.admin.keyNamed(protocol).orElseThrow();
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void signsThroughTheModuleAsOpensslExpects(String protocol, @TempDir Path dir) throws Exception {
    Files.writeString(
        dir.resolve("key.pub"), Desk.of(coordinator).run("key", "public", protocol).succeeds());
    Files.write(dir.resolve("digest"), LocalPair.DIGEST);
    Files.createFile(dir.resolve("message"));
    coordinator.module(
        dir, "--sign -m ECDSA -f openssl -i digest -o sig --id " + key(protocol).ckaId());

    assertThat(
            LocalParty.shell(dir).ok("openssl dgst -sha256 -verify key.pub -signature sig message"))
        .isEqualTo("Verified OK\n");
    assertThat(cosigner.held(key(protocol)).protocol()).isEqualTo(protocol);
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void signsAtOnceAfterARefreshThatLeavesNothingOfTheOldEpoch(String protocol) {
    KeyView before = key(protocol);
    KeyView after = pair.refresh(before);

    assertThat(List.of(after.epoch(), after.protocol(), after.backedUp()))
        .containsExactly(before.epoch() + 1, protocol, true);
    pair.assertSigns(before);
    for (LocalParty party : List.of(coordinator, cosigner)) {
      assertThat(party.sealingKeys(before)).hasSize(1);
      assertThat(party.materialEpochs(before)).isSubsetOf(after.epoch());
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void eachPartysPolicyCountsASignatureOnceAndItsStopHolds(String protocol) {
    KeyView key = key(protocol);
    for (LocalParty party : List.of(coordinator, cosigner)) {
      var policies = new PolicyClient(party.admin);
      policies.set(key.id(), "rate: 2/h");
      pair.assertSigns(key);
      pair.assertSigns(key);
      int consented = cosigner.signatures(key).size();
      assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
      policies.set(key.id(), "{}");
      assertThat(cosigner.signatures(key)).hasSize(consented);
    }
    cosigner.admin.setEnabled(key.id(), false);
    assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key));
    cosigner.admin.setEnabled(key.id(), true);
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void bothLogsHaveTheSignatureAndAgree(String protocol, @TempDir Path dir) {
    Signed signed = pair.sign(key(protocol));
    AuditRecord ours = coordinator.signatures(key(protocol)).getLast();
    AuditRecord theirs = cosigner.signatures(key(protocol)).getLast();

    assertThat(List.of(theirs.bid(), theirs.i(), theirs.digest()))
        .containsExactly(ours.bid(), ours.i(), HexFormat.of().formatHex(LocalPair.DIGEST));
    assertThat(signed.signature()).startsWith(theirs.r());
    assertThat(Verdicts.of(pair, dir).matched()).isPositive();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("protocols")
  void signsOnAfterEitherPartyDiesInTheMiddleOfASignatureOrARefresh(String protocol) {
    KeyView key = key(protocol);
    for (LocalParty victim : List.of(coordinator, cosigner)) {
      pair.assertSigns(key);
      diesAt(victim, "sign", () -> pair.sign(key));
      pair.assertSigns(key);
      diesAt(
          victim,
          Protocols.named(protocol).flatMap(Protocol::material).isPresent()
              ? "material"
              : "prepare",
          () -> pair.refresh(key));
      pair.assertSigns(key);
    }
    await()
        .atMost(Duration.ofSeconds(60))
        .ignoreException(Problem.class)
        .until(() -> pair.refresh(key).protocol().equals(protocol));
    pair.assertSigns(key);
  }

  /** The cosigner has answered that step when the victim stops for good. */
  private void diesAt(LocalParty victim, String step, ThrowingCallable work) {
    var dead = new AtomicBoolean();
    cosigner.wire.delivers =
        at -> {
          if (at.equals(step + " reply") && !dead.getAndSet(true)) {
            victim.fuse.blowAfter(0);
          }
          return !dead.get();
        };
    assertThatThrownBy(work).isInstanceOf(Problem.class);
    assertThat(dead).isTrue();
    victim.restart();
    cosigner.wire.mend();
    await().until(() -> coordinator.admin.peers().getFirst().reachable());
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void comesBackFromAKitWhereLindell17MovesToTheDefault(PartyRole lost, @TempDir Path dir)
      throws Exception {
    LocalPair old = LocalPair.start(dir);
    old.add(ops);
    List<KeyView> keys = protocols().stream().map(it -> old.createKey(it, it)).toList();
    Kit kit = old.party(lost).exportKit(dir.resolve("kit"));

    try (LocalPair restored = new Restoring(ops).replace(old, lost, kit, dir.resolve("new"))) {
      restored.party(lost).add(ops, false);
      Restoring.pairAgain(restored);
      for (KeyView key : keys) {
        restored.awaitBoth(key, 2, true);
        restored.party(lost).admin.setEnabled(key.id(), true);
        restored.assertSigns(key);
        assertThat(restored.cosigner().held(key).protocol())
            .isEqualTo(key.protocol().replace("lindell17", "xue-ot"));
      }
    }
  }
}
