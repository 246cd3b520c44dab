package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.alternatives.paillier.PaillierKey;
import org.splitpen.alternatives.paillier.Sizes;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Failures;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.MemoryMaterial;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Standing;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.wire.Reader;

/** Material and state of format 1, as they were frozen. */
class StoredFormatTest {
  private static byte[] frozen(String name) {
    return TestParts.fixture("format-1.properties", name);
  }

  @Test
  void paillierMaterialStillSignsAndOpensNoLinkWithOtherMaterial() throws Exception {
    LocalKey key = TestKeys.bare("xue-paillier", Curve.P256);
    key.material(COORDINATOR, COSIGNER).keep(frozen("xue-paillier.coordinator"));
    key.material(COSIGNER, COSIGNER).keep(frozen("xue-paillier.cosigner"));
    try (LocalLink link = TestKeys.link(key)) {
      Signature signature = link.sign(TestKeys.presign(key, link), Links.digest(1));
      assertThat(Oracle.verifies(key.commit().publicKey(), Links.digest(1), signature)).isTrue();
    }

    key.material(COORDINATOR, COSIGNER).keep(Edits.flip(frozen("xue-paillier.coordinator"), -1));
    Failures.assertOutOfStep(OutOfStep.Reason.OTHER_MATERIAL, () -> TestKeys.link(key));
  }

  @Test
  void lindellMaterialStillHoldsTheShare() throws Exception {
    var ours = new MemoryMaterial();
    var theirs = new MemoryMaterial();
    ours.keep(frozen("lindell17.coordinator"));
    theirs.keep(frozen("lindell17.cosigner"));
    assertThat(KeptMaterial.shared(theirs)).isEqualTo(KeptMaterial.shared(ours));

    var in = new Reader(KeptMaterial.shared(theirs), COSIGNER).version(1);
    BigInteger ck = PaillierKey.read(in, new Sizes(Curve.P256)).readCiphertext(in, "ck");
    assertThat(
            KeptMaterial.factors(ours)
                .decrypt(ck, Curve.P256, TestKeys.RANDOM)
                .timesBase()
                .encode())
        .isEqualTo(frozen("lindell17.q1"));
  }

  @Test
  void aFrozenAccountStaysFrozenAndALaterFormatNeverSigns() {
    StateRules rules = Protocols.named("lindell17").flatMap(Protocol::stateRules).orElseThrow();
    byte[] state = frozen("lindell17.state");

    assertThat(rules.standing(state))
        .isEqualTo(
            new Standing(
                true,
                false,
                "7 of its budget of 8 left; bits of the share that may have leaked: 12"));
    assertThat(rules.standing(Edits.overwrite(rules.initial(), 0, new byte[] {2})).frozen())
        .isTrue();
  }
}
