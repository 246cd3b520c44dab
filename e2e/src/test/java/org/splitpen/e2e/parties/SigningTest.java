package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;

class SigningTest extends WithPair {
  @Test
  void aBurstFarLargerThanThePoolIsAllSignedAndSpendsEachPresignatureOnce() throws Exception {
    KeyView key = pair.createKey("burst");
    assertThat(LocalPair.atOnce(64, _ -> pair.sign(key))).hasOnlyElementsOfType(Signed.class);

    List<AuditRecord> consented = cosigner.signatures(key);
    assertThat(consented).hasSize(64).extracting(AuditRecord::nonce).doesNotHaveDuplicates();
    assertThat(coordinator.signatures(key).stream().map(SigningTest::place))
        .doesNotHaveDuplicates()
        .containsExactlyInAnyOrderElementsOf(consented.stream().map(SigningTest::place).toList());
  }

  @Test
  void bothRecordsSayWhatWasSignedAndForWhom() {
    KeyView key = pair.createKey("recorded");
    Signed signed = pair.sign(key);
    for (LocalParty party : List.of(coordinator, cosigner)) {
      assertThat(party.signatures(key))
          .singleElement()
          .extracting(AuditRecord::client, AuditRecord::digest)
          .containsExactly("admin", HexFormat.of().formatHex(LocalPair.DIGEST));
    }
    assertThat(signed.signature()).startsWith(cosigner.signatures(key).getFirst().r());
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void noSignatureLeavesWithoutARecordAtEachParty(PartyRole role) {
    KeyView key = pair.createKey("unrecorded at the " + role);
    LocalParty party = pair.party(role);
    boolean postgres = party.store.isShared();
    party.sql(
        postgres
            ? "alter table audit_record add constraint full_disk check (false) not valid"
            : "create trigger full_disk before insert on audit_record begin select raise(fail, 'disk full'); end");
    assertFails(ProblemType.STORE_UNAVAILABLE, () -> pair.sign(key));
    party.sql(
        postgres ? "alter table audit_record drop constraint full_disk" : "drop trigger full_disk");
    pair.assertSigns(key);
  }

  @Test
  void aCosignerOfAnotherVersionThatDoesNotUnderstandIsNamedWithBothVersions() {
    KeyView key = pair.createKey("misunderstood");
    cosigner.wire.version = "9.1";
    cosigner.wire.answer = Problem.badRequest("a field is unknown", "compare");

    assertThat(assertFails(ProblemType.INTERNAL, () -> pair.sign(key)))
        .hasMessageContaining("the cosigner runs Splitpen 9.1, and its caller " + Version.CURRENT);
    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isZero();
  }

  @ParameterizedTest
  @EnumSource(PartyRole.class)
  void eitherPartyStopsAKeyAtOnce(PartyRole role) {
    KeyView key = pair.createKey("stopped at the " + role);
    pair.party(role).admin.setEnabled(key.id(), false);
    assertThat(assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key)).party())
        .hasValue(role.toString());
    assertThat(cosigner.signatures(key)).isEmpty();
    assertThat(pair.party(role).records().getLast().outcome()).isEqualTo("refused");
    pair.party(role).admin.setEnabled(key.id(), true);
    pair.assertSigns(key);
  }

  @Test
  void aKeyThatIsStoppedWhileTheCosignerAnswersGivesNoSignature() {
    KeyView key = pair.createKey("stopped in flight");
    cosigner.wire.requests =
        (path, message) -> {
          if (path.endsWith("/sign")) {
            cosigner.sql("update signing_key set enabled = false where id = ?", key.id());
          }
          return message;
        };
    assertFails(ProblemType.KEY_DISABLED, () -> pair.sign(key));
  }

  @Test
  void aLostReplyIsRetriedWithAnotherPresignatureAndIsNoFault() {
    KeyView key = pair.createKey("lost reply");
    var lost = new AtomicBoolean();
    cosigner.wire.delivers = step -> !step.equals("sign reply") || lost.getAndSet(true);
    pair.assertSigns(key);
    assertThat(cosigner.signatures(key).stream().map(SigningTest::place))
        .hasSize(2)
        .doesNotHaveDuplicates();
    assertThat(coordinator.faultsOf(cosigner.fingerprint())).isZero();
  }

  @Test
  void aRestartedCosignerCostsTheCallerNothing() {
    KeyView key = pair.createKey("restart");
    cosigner.restart();
    pair.assertSigns(key);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 129})
  void aDigestPastTheLimitsIsRefused(int length) {
    KeyView key = pair.createKey("digest of " + length);
    Problem problem =
        assertFails(
            ProblemType.BAD_REQUEST,
            () -> coordinator.admin.sign(key.id(), new byte[length], null));
    assertThat(problem.detail()).contains("1 to 128 bytes");
  }

  @Test
  void ofManyWhoCreateOneNameAtOnceExactlyOneSucceeds() throws Exception {
    List<Object> results = LocalPair.atOnce(6, _ -> pair.createKey("contested"));
    assertThat(results).filteredOn(ProblemType.NAME_TAKEN::equals).hasSize(5);
    assertThat(results).filteredOn(KeyView.class::isInstance).hasSize(1);
  }

  @Test
  void everyRecordHashesTheOneBeforeItInItsChain() {
    pair.sign(pair.createKey("chained"));
    for (LocalParty party : List.of(coordinator, cosigner)) {
      var heads = new HashMap<String, String>();
      for (AuditRecord record : party.records()) {
        assertThat(record.matchesItsHash()).isTrue();
        assertThat(record.previous())
            .isEqualTo(heads.getOrDefault(record.chain(), AuditRecord.NO_PREVIOUS));
        heads.put(record.chain(), record.hash());
      }
      assertThat(heads).as("init and serve each have a chain").hasSizeGreaterThan(1);
    }
  }

  private static String place(AuditRecord record) {
    return record.bid() + "/" + record.i();
  }
}
