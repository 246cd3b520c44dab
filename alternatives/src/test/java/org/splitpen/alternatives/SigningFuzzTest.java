package org.splitpen.alternatives;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitpen.protocol.Edits;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.StateRules;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

/** The decoders of the two protocols that sign in two round trips. */
class SigningFuzzTest {
  static Stream<byte[]> scripts() {
    return Edits.scripts(40);
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void anEditedMessageIsRefusedOrDoesNoHarm(byte[] edits) throws Exception {
    int choice = Edits.choice(edits, 8);
    LocalKey key = TestKeys.of(choice < 4 ? "dkls" : "lindell17", Curve.P256);
    var count = new AtomicInteger();
    UnaryOperator<byte[]> wire =
        message -> count.getAndIncrement() == choice % 4 ? Edits.apply(edits, message) : message;
    try (LocalLink link = TestKeys.link(key)) {
      Turn<Signature> first = TestKeys.presign(key, link).sign(Links.digest(1), "ana");
      Signature signature =
          LocalLink.drive(first, message -> wire.apply(link.consent(wire.apply(message))));
      assertThat(Oracle.verifies(key.commit().publicKey(), Links.digest(1), signature)).isTrue();
    } catch (ProtocolFailure refused) {
      assertThat(edits).isNotEmpty();
    }
  }

  @MethodSource("scripts")
  @FuzzTest(maxDuration = "30s")
  void noStateHasMoreThanANewKeysBudget(byte[] edits) {
    StateRules rules = Protocols.named("lindell17").flatMap(Protocol::stateRules).orElseThrow();

    assertThat(rules.standing(Edits.apply(edits, rules.initial())).text())
        .matches("([1-8] of its budget of 8|its budget is spent) .*");
  }
}
