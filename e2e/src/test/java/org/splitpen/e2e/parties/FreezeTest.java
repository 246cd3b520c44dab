package org.splitpen.e2e.parties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.e2e.parties.LocalPair.assertFails;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.PartyRole;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;

/** The freeze and the budget of lindell17, at real servers. */
class FreezeTest extends WithPair {
  private static final int CIPHERTEXT_BYTES = 768;

  private static Wire.Tampering atCiphertext(UnaryOperator<byte[]> change) {
    return (path, reply) ->
        path.endsWith("/sign") && reply.length > CIPHERTEXT_BYTES ? change.apply(reply) : reply;
  }

  private void freeze(KeyView key) {
    cosigner.wire.replies = atCiphertext(Wire::lastBitFlipped);
    assertFails(ProblemType.PEER_FAULT, () -> pair.sign(key));
    assertThat(coordinator.alarms())
        .anyMatch(it -> it.startsWith("the key %s is frozen".formatted(key.name())));
    pair.mend();
  }

  private String detail(KeyView key) {
    return coordinator.held(key).standing().detail();
  }

  @Test
  void aFailureFreezesTheKeyUntilItIsUnfrozenOrMoved() {
    KeyView key = pair.createKey("web", "lindell17");
    Desk desk = Desk.of(coordinator);
    desk.run("key", "unfreeze", "web").fails(1, "the key web is not frozen");
    freeze(key);

    assertFails(ProblemType.KEY_FROZEN, () -> pair.sign(key));
    assertFails(ProblemType.KEY_FROZEN, () -> coordinator.admin.health(key.id()));
    assertThat(cosigner.signatures(key)).hasSize(1);
    assertThat(desk.run("key", "show", "web").succeeds())
        .contains("enabled, frozen", "lindell17, experimental; 8 of its budget of 8");
    assertThat(coordinator.page("key?name=web")).contains("frozen");
    assertFails(ProblemType.ACTION_REFUSED, () -> cosigner.admin.act(key.id(), "unfreeze"));

    desk.run("key", "unfreeze", "web").succeeds();
    pair.assertSigns(key);
    assertThat(coordinator.records())
        .filteredOn(it -> it.action().equals("key.unfreeze"))
        .extracting(AuditRecord::detail)
        .anyMatch(it -> it.startsWith("7 of its budget of 8 left"));

    freeze(key);
    assertThat(desk.run("key", "refresh", "web", "--protocol", "xue-ot", "--yes").err())
        .contains("has moved to xue-ot");
    pair.assertSigns(key);
    assertThat(cosigner.held(key).protocol()).isEqualTo("xue-ot");
    assertThat(coordinator.materialEpochs(key)).isEmpty();
  }

  @Tag("slow")
  @Test
  void neitherARestartNorARefreshResetsAnythingAndASpentKeyMovesByItself() {
    KeyView key = pair.createKey("spent", "lindell17");
    freeze(key);
    coordinator.admin.act(key.id(), "unfreeze");
    freeze(key);
    coordinator.restart();
    pair.refresh(key);
    assertFails(ProblemType.KEY_FROZEN, () -> pair.sign(key));
    assertThat(detail(key)).startsWith("7 of");

    for (int left = 7; left > 1; left--) {
      coordinator.admin.act(key.id(), "unfreeze");
      freeze(key);
    }
    assertThat(coordinator.admin.act(key.id(), "unfreeze").standing().frozen()).isTrue();
    pair.awaitBoth(key, 3, false);
    assertThat(coordinator.held(key).protocol()).isEqualTo("xue-ot");
    pair.assertSigns(key);
  }

  @Tag("slow")
  @Test
  void aCrashBetweenTheMarkerAndTheFreezeCostsOne() {
    KeyView key = pair.createKey("crashed", "lindell17");
    cosigner.wire.replies =
        atCiphertext(reply -> {
          // Unsealing the Paillier key and storing the marker are its last two steps.
          coordinator.fuse.blowAfter(2);
          return Wire.lastBitFlipped(reply);
        });
    assertFails(ProblemType.STORE_UNAVAILABLE, () -> pair.sign(key));
    cosigner.wire.mend();
    coordinator.restart();

    pair.assertSigns(key);
    assertThat(detail(key)).startsWith("7 of");
    assertThat(coordinator.alarms()).anyMatch(it -> it.contains("had a decryption cut short"));
  }

  @Tag("slow")
  @Test
  void replicasDecryptInTurnSoThatManyBadCiphertextsGiveOneVerdict(@TempDir Path dir)
      throws Exception {
    var first = LocalParty.init(PartyRole.COORDINATOR, dir.resolve("a1"), true);
    try (LocalParty second = first.replica(dir.resolve("a2")).start();
        var own =
            LocalPair.paired(
                first.start(), LocalParty.init(PartyRole.COSIGNER, dir.resolve("b")).start())) {

      KeyView key = own.createKey("shared", "lindell17");
      IntFunction<Object> sign =
          turn -> (turn % 2 == 0 ? first : second).admin.sign(key.id(), LocalPair.DIGEST, null);

      assertThat(LocalPair.atOnce(12, sign)).allMatch(Signed.class::isInstance);
      assertThat(second.held(key).standing().detail()).startsWith("8 of");

      own.cosigner().wire.replies = atCiphertext(Wire::lastBitFlipped);
      assertThat(LocalPair.atOnce(12, sign))
          .noneMatch(Signed.class::isInstance)
          .containsOnlyOnce(ProblemType.PEER_FAULT);
      assertThat(second.held(key).standing().frozen()).isTrue();
    }
  }
}
