package org.splitpen.coordinator.signing;

import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.locks.LockSupport;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.Call;
import org.splitpen.api.enrolment.Login;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.keys.Signed;
import org.splitpen.coordinator.cosigners.Serving;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.audit.Laggards;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Offerings;
import org.splitpen.party.policy.Policy;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Signatures (docs/protocol.md, section 5). */
@RestController
final class SigningRoutes {
  /** Leaves the answer time to reach a client that waits for the whole deadline. */
  private static final Duration DEADLINE = Limits.SIGNATURE_DEADLINE.minusMillis(250);

  private static final int ATTEMPTS = 4;

  /** In a refresh the cosigner switches a moment before we do, which a signature waits out. */
  private static final int ATTEMPTS_OUT_OF_STEP = 8;

  private static final Duration PAUSE = Duration.ofMillis(20);

  private final Charges charges = new Charges();
  private final Store store;
  private final Pins pins;
  private final Pools pools;
  private final Consent consent;
  private final Waiting waiting;
  private final Laggards laggards;
  private final Serving serving;

  SigningRoutes(
      Store store,
      Pins pins,
      Pools pools,
      Consent consent,
      Waiting waiting,
      Laggards laggards,
      Serving serving) {
    this.serving = serving;
    this.laggards = laggards;
    this.consent = consent;
    this.waiting = waiting;
    this.store = store;
    this.pins = pins;
    this.pools = pools;
  }

  @PostMapping("/v1/login")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(
      action = "login",
      roles = {Role.ADMIN, Role.SIGNER, Role.AUDITOR})
  void login(Act act, @RequestBody Login login) {
    pins.check(act.caller(), login.pin());
  }

  @PostMapping("/v1/keys/{key}/signatures")
  @Route(
      action = "sign",
      roles = {Role.ADMIN, Role.SIGNER})
  Signed sign(Act act, @PathVariable String key, @RequestBody SignRequest request) {
    Call call = act.call(DEADLINE);
    Order order = Order.of(act.caller(), request);
    act.note(event -> event.digest(act.caller().name(), order.digest()));
    Key current =
        store.read(tables ->
            withoutCard(tables, KeyAccess.visible(tables, act.stillEnrolled(tables), key)));
    pins.check(act.caller(), request.pin());
    // Before an approver could be asked about a signature that the key cannot make.
    var _ = Offerings.protocol(current);
    Serving.Round round = serving.round(current);
    Problem telling = null;
    for (int number = 1; ; number++) {
      KeyAccess.requireEnabled(current);
      String cosigner = round.cosigner();
      var attempt = new Attempt(store, consent, charges, act, current, order);
      try {
        Policy policy = waiting.requireNone(act, current, cosigner, order, call);
        Signature signature = attempt.sign(pools.of(current, cosigner), policy, call);
        laggards.signedWith(cosigner);
        return new Signed(
            HexFormat.of().formatHex(signature.fixedWidth()),
            HexFormat.of().formatHex(signature.der()));
      } catch (Problem problem) {
        // That a link ended says less than why it did.
        if (telling == null || problem.type() != ProblemType.OUT_OF_STEP) {
          telling = problem;
        }
        boolean outOfStep = problem.type() == ProblemType.OUT_OF_STEP;
        // Found out too late; the next attempt asks first, and so opens the request.
        boolean unapproved = problem.type() == ProblemType.AWAITING_APPROVAL && attempt.hasBegun();
        boolean elsewhere =
            problem.type() == ProblemType.PARTY_UNREACHABLE
                || (problem.type().isOfOneReplica()
                    && problem.party().isPresent()
                    && pools.hasSpare(cosigner));
        boolean last =
            number >= (outOfStep ? ATTEMPTS_OUT_OF_STEP : ATTEMPTS)
                || call.isOver()
                || !(outOfStep || unapproved || elsewhere);
        if (!call.isOver() && round.movesOn(problem, last, call)) {
          attempt.undo(problem, false);
          number = 0;
          telling = null;
          continue;
        }
        attempt.undo(problem, last && telling.type() != ProblemType.AWAITING_APPROVAL);
        if (last) {
          throw telling;
        }
        if (unapproved) {
          waiting.hear(cosigner, key, true);
        }
        if (outOfStep && number > 1) {
          LockSupport.parkNanos(Math.min(PAUSE.toNanos() << (number - 2), call.nanosLeft()));
        }
        current = store.read(tables -> KeyAccess.visible(tables, act, key));
      }
    }
  }

  /** Its cosigner would refuse too, but is switched off. */
  private static Key withoutCard(Tables tables, Key key) {
    if (tables.cardBatches().find(key.id()).isPresent()) {
      throw KeyView.needsItsCard(key.name());
    }
    return key;
  }
}
