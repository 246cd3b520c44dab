package org.splitpen.protocol.xue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Failures.assertOutOfStep;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.KEY;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.rounds.Nonce;
import org.splitpen.protocol.rounds.Place;

/** A presignature that answers twice gives away the key. */
class SingleUseTest {
  private static final int THREADS = 8;

  private LocalLink link;

  @BeforeEach
  void connect() throws Exception {
    link = open();
  }

  private static void assertOneOfManyWins(Callable<?> call, Reason others) throws Exception {
    List<Object> outcomes = Race.of(Collections.nCopies(THREADS, call));

    assertThat(outcomes).filteredOn(outcome -> !(outcome instanceof ProtocolFailure)).hasSize(1);
    assertThat(outcomes)
        .filteredOn(outcome -> outcome instanceof OutOfStep refusal && refusal.reason() == others)
        .hasSize(THREADS - 1);
  }

  @Test
  void theCosignerAnswersOneOfManyOffersAtOnce() throws Exception {
    for (Presignature presignature : link.presign(64)) {
      byte[] message = send(presignature.sign(digest(1), "ana")).message();

      assertOneOfManyWins(() -> link.consent(message), Reason.UNKNOWN_PRESIGNATURE);
    }
    assertThat(link.cosigner().isOpen()).isTrue();
    assertThat(link.cosigner().pooled()).isZero();
  }

  @Test
  void theCoordinatorSpendsAPresignatureForOneOfManyCallers() throws Exception {
    for (Presignature presignature : link.presign(64)) {
      assertOneOfManyWins(() -> presignature.sign(digest(1), "ana"), Reason.UNKNOWN_PRESIGNATURE);
    }
  }

  @Test
  void aRequestIsSignedOnceAndItsReplyReadOnce() throws Exception {
    for (Presignature presignature : link.presign(16)) {
      var turn = send(presignature.sign(digest(1), "ana"));
      SigningRequest request = link.cosigner().take(turn.message());
      var reply = new AtomicReference<byte[]>();

      assertOneOfManyWins(
          () -> reply.getAndSet(request.sign().reply()) == null, Reason.UNKNOWN_PRESIGNATURE);
      assertOneOfManyWins(() -> turn.receive(reply.get()), Reason.OUT_OF_ORDER);
    }
  }

  @Test
  void eachMessageOfABatchIsAnsweredForOneOfManySenders() throws Exception {
    Turn<List<Presignature>> turn = link.coordinator().presign(8);
    for (Reason others : List.of(Reason.OUT_OF_ORDER, Reason.UNKNOWN_BATCH, Reason.UNKNOWN_BATCH)) {
      byte[] message = send(turn).message();
      var reply = new AtomicReference<byte[]>();

      assertOneOfManyWins(() -> reply.getAndSet(link.cosigner().answer(message)) == null, others);

      turn = send(turn).receive(reply.get());
    }
    assertThat(link.cosigner().pooled()).isEqualTo(8);
  }

  @Test
  void aSecondDigestWithAValidProofIsRefused() throws Exception {
    Presignature presignature = link.presign(8).getFirst();
    Place place = Memory.read(presignature, "place", Place.class);
    byte[] commitment = Memory.read(presignature, "commitment", byte[].class);
    var random = Seeded.random(1);
    IntFunction<byte[]> requestFor =
        seed -> {
          var context = NonceContexts.coordinator(place, commitment, digest(seed));
          byte[] nonce = Nonce.of(context, SecretScalar.random(CURVE, random), random).encode();
          return place.header().request(0).sized(digest(seed)).text("ana").bytes(nonce).finish();
        };

    assertThat(link.consent(requestFor.apply(1))).isNotEmpty();
    assertOutOfStep(Reason.UNKNOWN_PRESIGNATURE, () -> link.consent(requestFor.apply(2)));
  }

  @Test
  void aRefusedRequestHasSpentItsPresignature() throws Exception {
    byte[] message = send(link.presign(8).getFirst().sign(digest(1), "ana")).message();
    SigningRequest request = link.cosigner().take(message);
    byte[] nonce = Memory.read(request, "round.secret.nonce", byte[].class);

    request.close();

    assertThat(nonce).containsOnly(0);
    assertOutOfStep(Reason.UNKNOWN_PRESIGNATURE, request::sign);
    assertOutOfStep(Reason.UNKNOWN_PRESIGNATURE, () -> link.cosigner().take(message));
  }

  @Test
  void aRequestDiesWithItsLink() throws Exception {
    byte[] message = send(link.presign(8).getFirst().sign(digest(1), "ana")).message();
    SigningRequest request = link.cosigner().take(message);

    link.cosigner().close();

    assertOutOfStep(Reason.CLOSED, request::sign);
  }

  @Test
  void batchesAndSignaturesRunSideBySideOnOneLink() throws Exception {
    Callable<Boolean> work =
        () ->
            Oracle.verifies(
                KEY.commit().publicKey(),
                digest(1),
                link.sign(link.presign(8).getLast(), digest(1)));

    assertThat(Race.of(Collections.nCopies(CosignerLink.MAX_OPEN_BATCHES, work)))
        .containsOnly(true);
  }
}
