package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.policy.PolicyClient;

/** Choosing a protocol, and what is particular to dkls at the servers. */
class ProtocolChoiceTest extends WithPair {
  private Desk.Ended create(String... options) {
    return Desk.of(coordinator)
        .run(Stream.concat(Stream.of("key", "create", "k"), Stream.of(options)).toArray());
  }

  @Test
  void anUnknownProtocolOrACurveThatItLacksIsRefusedWithTheChoices() {
    create("--protocol", "gg18")
        .fails(
            2,
            "there is no protocol gg18",
            "choose dkls, lindell17, xue-cl, xue-ot or xue-paillier");
    create("--protocol", "xue-cl", "--curve", "P-384")
        .fails(
            2,
            "xue-cl does not offer P-384",
            "the curve P-256 or secp256k1, or the protocol dkls, lindell17, xue-ot or xue-paillier");

    assertThat(create("--protocol", " DKLs").succeeds()).containsPattern("protocol +dkls\n");
    create("--protocol", "Dkls", "--if-missing").succeeds();
    create("--protocol", "xue-paillier").fails(1, "there is already a key named k");
    assertThat(cosigner.partsMade).hasValue(0);
  }

  @Test
  void aKeyKeepsItsProtocolAndHasNoActionThatItsProtocolLacks() {
    pair.createKey("stays", "dkls");

    Desk.of(coordinator)
        .run("key", "refresh", "stays", "--protocol", "xue-ot", "--yes")
        .fails(2, "is of dkls, and cannot move to xue-ot");
    Desk.of(coordinator)
        .run("key", "unfreeze", "stays")
        .fails(1, "is of dkls, which has no such action");
  }

  @Test
  void dklsHasItsRecordBeforeTheCosignerCanFinishAndThenGivesNothingBack() {
    KeyView key = pair.createKey("released", "dkls");
    new PolicyClient(coordinator.admin).set(key.id(), "rate: 1/h");
    var recordsAtEachMessage = new ArrayList<List<AuditRecord>>();
    cosigner.wire.requests =
        (path, message) -> {
          if (path.endsWith("/sign")) {
            recordsAtEachMessage.add(coordinator.signatures(key));
          }
          return message;
        };
    cosigner.wire.replies =
        (path, reply) ->
            path.endsWith("/sign") && recordsAtEachMessage.size() == 2
                ? Wire.lastBitFlipped(reply)
                : reply;

    assertFails(ProblemType.PEER_FAULT, () -> pair.sign(key));
    assertThat(recordsAtEachMessage.getFirst()).isEmpty();
    assertThat(recordsAtEachMessage.getLast())
        .extracting(AuditRecord::r)
        .containsExactly(cosigner.signatures(key).getFirst().r());
    assertThat(coordinator.records())
        .filteredOn(it -> it.outcome().equals("failed") && key.id().equals(it.key()))
        .extracting(AuditRecord::r)
        .doesNotContainNull()
        .hasSize(1);
    pair.mend();
    assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
  }

  @Test
  void aCosignerThatStopsAKeyBetweenTheRoundsOfASignatureGivesNoPart() {
    KeyView key = pair.createKey("stopped", "dkls");
    cosigner.wire.replies =
        (path, reply) -> {
          if (path.endsWith("/sign")) {
            new PolicyClient(cosigner.admin).set(key.id(), "expires: 2020-01-01");
          }
          return reply;
        };

    assertFails(ProblemType.POLICY_REFUSED, () -> pair.sign(key));
    assertThat(cosigner.signatures(key)).isEmpty();
  }
}
