package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.send;

import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalKey;

/** Each proof of a message of material is verified, and none is good for another run. */
class DishonestMaterialTest {
  private static final int UNIT = 384;

  /** From the start of proven parameters to the end of the last z of prm, and of mod. */
  private static final int PRM_END = 2 + (3 + 256) * UNIT;

  private static final int MOD_END = PRM_END + 259 * UNIT;
  private static final int RING = MOD_END + 129;

  /** From the start of a proven key. */
  private static final int KEY_MOD_END = 2 + 260 * UNIT;

  private LocalKey key;
  private Material material;

  private Turn.Send<byte[]> begin(String protocol) throws ProtocolFailure {
    key = TestKeys.bare(protocol, Curve.P256);
    material = key.protocol().material().orElseThrow();
    return offer();
  }

  /** The same first message each time. */
  private Turn.Send<byte[]> offer() throws ProtocolFailure {
    return send(
        material.offer(
            key.context(COORDINATOR, COSIGNER, Seeded.random(1)), TestKeys.parts(key, true)));
  }

  private byte[] answer(byte[] message) throws ProtocolFailure {
    Material.Answer answer =
        material.answer(TestKeys.context(key, COSIGNER), TestKeys.parts(key, false), message);
    key.material(COSIGNER, COSIGNER).keep(answer.material());
    return answer.reply();
  }

  private static void assertTrips(int culprit, String equation, ThrowingCallable step) {
    assertThatThrownBy(step)
        .hasMessage("holder %d sent a proof that does not hold (%s)", culprit, equation);
  }

  @Test
  void aCosignerProvesNothingUnderParametersThatFailOrAreOfAnotherKey() throws Exception {
    byte[] first = begin("xue-paillier").message();

    assertTrips(COORDINATOR, "prm", () -> answer(Edits.flip(first, Links.BODY)));
    key = TestKeys.bare("xue-paillier", Curve.P256);
    assertOutOfStep(OutOfStep.Reason.OTHER_KEY, () -> answer(first));
  }

  @Tag("slow")
  @Test
  void theCoordinatorVerifiesEachProofOfXuePaillier() throws Exception {
    byte[] first = begin("xue-paillier").message();
    byte[] reply = answer(first);

    assertTrips(
        COORDINATOR,
        "mod: Nth roots",
        () -> answer(Edits.flip(first, Links.BODY + 32 + MOD_END - 1)));
    Map.of(
            Links.BODY + PRM_END - 1,
            "prm",
            Links.BODY + MOD_END - 1,
            "mod: Nth roots",
            Links.BODY + RING + KEY_MOD_END - 1,
            "mod: Nth roots",
            -1,
            "fac: product")
        .forEach((at, equation) ->
            assertTrips(COSIGNER, equation, () -> offer().receive(Edits.flip(reply, at))));
  }

  @Tag("slow")
  @Test
  void eachHolderVerifiesTheOthersModInLindell17() throws Exception {
    byte[] ring = answer(begin("lindell17").message());
    assertTrips(
        COSIGNER,
        "mod: Nth roots",
        () -> offer().receive(Edits.flip(ring, Links.BODY + 32 + MOD_END - 1)));

    byte[] share = send(offer().receive(ring)).message();
    assertTrips(
        COORDINATOR,
        "mod: Nth roots",
        () -> answer(Edits.flip(share, Links.BODY + KEY_MOD_END - 1)));
  }

  @Test
  void lindellsShareIsEncryptedOnlyUnderProvenParametersAndTakenOnlyOnceAndWithEveryProof()
      throws Exception {
    byte[] ring = answer(begin("lindell17").message());
    assertTrips(COSIGNER, "prm", () -> offer().receive(Edits.flip(ring, Links.BODY)));

    // Half-made material opens no link, even to a coordinator that knows it.
    key.material(COORDINATOR, COSIGNER).keep(key.material(COSIGNER, COSIGNER).open(byte[]::clone));
    assertOutOfStep(OutOfStep.Reason.OTHER_MATERIAL, () -> TestKeys.link(key));

    byte[] share = send(offer().receive(ring)).message();
    assertTrips(
        COORDINATOR,
        "fac: P",
        () -> answer(Edits.flip(share, Links.BODY + KEY_MOD_END + 129 + UNIT - 1)));
    assertTrips(COORDINATOR, "enc: S", () -> answer(Edits.flip(share, -1)));
    answer(share);
    assertOutOfStep(OutOfStep.Reason.OUT_OF_ORDER, () -> answer(share));
  }
}
