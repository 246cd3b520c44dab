package org.splitpen.cosigner.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.store.Store;
import org.splitpen.store.cards.EnrolledCards.CardOrder;
import org.splitpen.store.cards.EnrolledCards.EnrolledCard;
import org.splitpen.store.cards.EnrolledCards.State;
import org.splitpen.store.keys.Key;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A card's enrolment, and the steps of an order for a batch. */
@RestController
@RequestMapping("/v1/keys/{key}/card")
final class CardRoutes {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final byte[] NOTHING = {};

  private final Store store;
  private final Consent consent;
  private final SecureRandom random;

  CardRoutes(Store store, Consent consent, SecureRandom random) {
    this.store = store;
    this.consent = consent;
    this.random = random;
  }

  @PutMapping
  @Route(action = "card.enrol", roles = Role.ADMIN)
  Cards.Pinned enrol(Act act, @PathVariable String key, @RequestBody Cards.Enrolment enrolment) {
    Point publicKey =
        Point.decode(Curve.P256, enrolment.publicKey())
            .orElseThrow(() ->
                Problem.badRequest("a card's key is a point of P-256", "run splitpen card enrol"));
    return act.write(tables -> {
      requireSuitable(KeyAccess.visible(tables, act, key));
      Optional<EnrolledCard> known = tables.enrolledCards().find(key);
      if (known.filter(it -> !it.publicKey().equals(publicKey)).isPresent()) {
        throw new Problem(
            ProblemType.WRONG_CARD,
            "the key has another card, and a key has one",
            "report that one with splitpen card lost");
      }
      EnrolledCard card =
          known.orElse(new EnrolledCard(key, publicKey, 0, 0, new byte[Curve.P256.hashBytes()]));
      tables.enrolledCards().put(card);
      tables.audit().append(act.event().detail("the card " + card.fingerprint()));
      return new Cards.Pinned(card.fingerprint(), card.signatures());
    });
  }

  /** Another cosigner would sign without the card. */
  private static void requireSuitable(Key key) {
    if (!key.protocol().equals(Protocols.DEFAULT)
        || !key.curve().equals(Curve.P256.id())
        || key.cosigners().size() > 1) {
      throw new Problem(
          ProblemType.WRONG_KEY_TYPE,
          "a card signs only for a key of %s on P-256 with one cosigner"
              .formatted(Protocols.DEFAULT),
          "make one with splitpen key create KEY");
    }
  }

  @GetMapping
  @Route(
      action = "card.show",
      roles = {Role.ADMIN, Role.AUDITOR})
  Cards.Pinned show(Act act, @PathVariable String key) {
    EnrolledCard card = store.read(tables -> Batches.cardOf(tables, act, key));
    return new Cards.Pinned(card.fingerprint(), card.signatures());
  }

  @DeleteMapping
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "card.lost", roles = Role.ADMIN)
  void lost(Act act, @PathVariable String key) {
    act.change(tables -> {
      EnrolledCard card = Batches.cardOf(tables, act, key);
      tables.enrolledCards().drop(key);
      tables.audit().append(act.event().detail("the card " + card.fingerprint()));
    });
  }

  @PostMapping("/order")
  @Route(action = "card.order", roles = Role.ADMIN)
  Cards.Challenge order(Act act, @PathVariable String key, @RequestBody Cards.NewBatch batch) {
    if (batch.count() < 1 || batch.count() > Cards.MOST) {
      throw Problem.badRequest(
          "a card's batch has 1 to %d presignatures".formatted(Cards.MOST), "give another --count");
    }
    var order =
        new CardOrder(
            Transcript.nonce(random),
            Instant.now().plus(PATIENCE),
            State.ASKED,
            batch.count(),
            NOTHING,
            NOTHING);
    act.change(tables -> {
      Batches.cardOf(tables, act, key);
      Key held = KeyAccess.existing(tables, key);
      KeyAccess.requireEnabled(held);
      if (!consent.judgement(tables, held).policy().view().equals(PolicyView.NONE)) {
        throw new Problem(
            ProblemType.POLICY_REFUSED,
            "the key has a policy at this cosigner, and a card holds to none",
            "set its rules at the coordinator, and an empty policy here");
      }
      tables.enrolledCards().putOrder(key, order);
    });
    return new Cards.Challenge(order.nonce());
  }

  @PutMapping("/order")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "card.offer", roles = Role.ADMIN)
  void offer(Act act, @PathVariable String key, @RequestBody Cards.Offered offered) {
    act.change(tables -> {
      EnrolledCard card = Batches.cardOf(tables, act, key);
      CardOrder order =
          Batches.orderAt(tables, key, State.ASKED).next(State.OFFERED, offered.offer());
      Batches.offerOf(card, order);
      tables.enrolledCards().putOrder(key, order);
    });
  }

  /** The coordinator has the batch, so the card may switch. */
  @PostMapping("/stored")
  @Route(action = "card.stored", roles = Role.COORDINATOR)
  Cards.Agreed stored(Act act, @PathVariable String key) {
    act.change(tables -> {
      CardOrder order =
          Batches.orderAt(tables, Batches.cardOf(tables, act, key).key(), State.WRAPPED);
      tables.enrolledCards().putOrder(key, order.next(State.STORED, order.result()));
    });
    return new Cards.Agreed(null);
  }

  @GetMapping("/order")
  @Route(action = "card.await", roles = Role.ADMIN)
  Cards.Agreed result(Act act, @PathVariable String key) {
    CardOrder order =
        store
            .read(tables -> tables.enrolledCards().order(Batches.cardOf(tables, act, key).key()))
            .orElseThrow(Batches::noOrder);
    if (order.state() == State.FAILED) {
      throw Batches.mismatch(new String(order.result(), UTF_8));
    }
    if (order.state() != State.STORED && !order.isAt(order.state())) {
      throw new Problem(
          ProblemType.PARTY_UNREACHABLE,
          "the coordinator has not taken the batch within %d s".formatted(PATIENCE.toSeconds()),
          "see that it runs and has the key enabled, read its log, and provision again");
    }
    return new Cards.Agreed(order.state() == State.STORED ? order.result() : null);
  }
}
