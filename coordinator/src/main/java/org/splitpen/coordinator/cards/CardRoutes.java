package org.splitpen.coordinator.cards;

import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.keys.Signed;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Pins;
import org.splitpen.party.access.Route;
import org.splitpen.party.approvals.Consent;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.links.OnePerKey;
import org.splitpen.party.peers.Faults;
import org.splitpen.party.policy.Asker;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.xue.Halves;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.cards.CardBatches;
import org.splitpen.store.cards.CardBatches.CardBatch;
import org.splitpen.store.keys.Key;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A signature's two requests, between which the client asks the card. */
@RestController
@RequestMapping("/v1/keys/{key}/card")
final class CardRoutes implements AutoCloseable {
  /** A card is slow. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private record Open(CardBatch batch, int number, Event allowed, Halves.Begun begun)
      implements Wipeable {
    @Override
    public void close() {
      begun.close();
    }
  }

  private record Taken(CardBatch batch, CardBatches.Unspent presignature) {}

  /** A card has one request at a time, so a key has too. */
  private final OnePerKey<Open> open = new OnePerKey<>();

  private final Store store;
  private final Pins pins;
  private final Consent consent;
  private final Shares shares;
  private final BatchKeys keys;
  private final Provisioner provisioner;

  CardRoutes(
      Store store,
      Pins pins,
      Consent consent,
      Shares shares,
      BatchKeys keys,
      Provisioner provisioner) {
    this.store = store;
    this.pins = pins;
    this.consent = consent;
    this.shares = shares;
    this.keys = keys;
    this.provisioner = provisioner;
  }

  @PostMapping("/signatures")
  @Route(
      action = "sign",
      roles = {Role.ADMIN, Role.SIGNER})
  Cards.Begun begin(Act act, @PathVariable String key, @RequestBody Cards.Request request) {
    byte[] digest = SignRequest.digestOf(request.digest());
    act.note(event -> event.digest(act.caller().name(), digest));
    CardStatus status =
        CardStatus.decode(bytes(request.status()))
            .orElseThrow(
                () -> Problem.badRequest("that is no card's status", "send its answer to STATUS"));
    Key held = store.read(tables -> KeyAccess.visible(tables, act.stillEnrolled(tables), key));
    pins.check(act.caller(), request.pin());
    KeyAccess.requireEnabled(held);
    Asker asker = Asker.of(act.caller());
    if (store.read(tables -> consent.mustWait(consent.judgement(tables, held), asker, digest))) {
      Optional<String> awaited = consent.await(act, held, asker, digest);
      if (awaited.isPresent()) {
        throw Consent.awaiting(held, awaited.get());
      }
    }
    Taken taken = act.write(tables -> take(tables, act, held, status, digest));
    int number = taken.presignature.number();
    act.note(event -> naming(event, taken.batch, number));
    return keys.unseal(
        taken.batch,
        number,
        taken.presignature.sealed(),
        (wrapped, half) -> {
          Halves.Begun begun = sign(held, half, digest);
          String id = Call.newRequestId();
          var next = new Open(taken.batch, number, act.event(), begun);
          open.put(key, id, act.caller().id(), next, Call.within(PATIENCE));
          return new Cards.Begun(
              id, HexFormat.of().formatHex(wrapped) + HexFormat.of().formatHex(begun.nonce()));
        });
  }

  /** The record is durable before the card's half leaves. */
  private Taken take(Tables tables, Act act, Key held, CardStatus status, byte[] digest) {
    Key key = KeyAccess.requireCurrent(tables, held.run());
    CardBatch batch = requireEnabled(batchOf(tables, key), key);
    Faults.welcome(tables, batch.cosigner());
    if (!batch.card().equals(status.fingerprint())) {
      throw new Problem(
          ProblemType.WRONG_CARD,
          "this is another card than that of the key " + key.name(),
          "put the key's own card in the reader");
    }
    if (tables.cardBatches().faults(key.id(), act.caller().id()) >= Limits.PEER_FAULTS) {
      throw new Problem(
          ProblemType.PEER_REFUSED,
          "this client has sent %d false answers of the card".formatted(Limits.PEER_FAULTS),
          "find out why, and provision the card again");
    }
    if (tables.cardBatches().hear(key.id(), status.ledger())) {
      // STATUS is not signed, so if this turns out false the log must say whose word it was.
      tables
          .audit()
          .append(
              act.event()
                  .action("card.heard")
                  .card(batch.card())
                  .detail(
                      "the card has made signature %d, whose answer was lost"
                          .formatted(status.ledger().signed())));
    }
    CardBatches.Unspent next =
        Optional.of(batch)
            .filter(it -> it.run().equals(key.run()))
            .flatMap(_ -> tables.cardBatches().take(key.id(), status.ledger().last(), digest))
            .orElseThrow(() -> KeyView.cardIsSpent(key.name()));
    consent.charge(
        tables,
        key,
        Asker.of(act.caller()),
        digest,
        naming(act.event(), batch, next.number()).outcome("allowed"));
    CardView view = batch.view(key);
    if (view.left() - 1 <= view.lowMark()) {
      tables
          .alarms()
          .raise(
              "the card of the key %s has at most %d presignatures left; run splitpen card provision at the cosigner"
                  .formatted(key.name(), view.lowMark()));
    }
    return new Taken(batch, next);
  }

  private Halves.Begun sign(Key key, byte[] half, byte[] digest) {
    try {
      return Halves.sign(shares.linkContext(key, key.cosigners().getFirst()), half, digest);
    } catch (ProtocolFailure e) {
      throw new IllegalStateException("a presignature that we sealed is damaged", e);
    }
  }

  @PostMapping("/signatures/{id}")
  @Route(
      action = "card.answer",
      roles = {Role.ADMIN, Role.SIGNER})
  Signed finish(
      Act act, @PathVariable String key, @PathVariable String id, @RequestBody Cards.Reply reply) {
    Key held = store.read(tables -> KeyAccess.visible(tables, act, key));
    Open request = open.take(key, id, act.caller().id()).orElseThrow(CardRoutes::over);
    act.note(_ -> request.allowed.request(act.requestId()));
    try (Halves.Begun begun = request.begun) {
      Signature signature = begun.finish(bytes(reply.answer()));
      act.change(tables -> {
        KeyAccess.requireCurrent(tables, request.batch.run());
        requireEnabled(requireSame(tables, held, request.batch), held);
        tables.cardBatches().signed(key, request.number, signature.r());
      });
      return new Signed(
          HexFormat.of().formatHex(signature.fixedWidth()),
          HexFormat.of().formatHex(signature.der()));
    } catch (ProtocolFailure _) {
      throw blame(act, held, request.batch);
    }
  }

  /** The answer came through the client, and the cosigner is switched off. */
  private Problem blame(Act act, Key key, CardBatch batch) {
    return store.write(tables -> {
      requireSame(tables, key, batch);
      tables.cardBatches().countFault(key.id(), act.caller().id());
      String detail =
          "the client %s sent a false answer of the card of the key %s"
              .formatted(act.caller().name(), key.name());
      tables
          .alarms()
          .raise(
              "%s (fault %d of %d)"
                  .formatted(
                      detail,
                      tables.cardBatches().faults(key.id(), act.caller().id()),
                      Limits.PEER_FAULTS));
      return new Problem(
          ProblemType.PEER_FAULT,
          detail,
          "treat that machine or the card as compromised or failing until you know why");
    });
  }

  @DeleteMapping
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Route(action = "card.lost", roles = Role.ADMIN)
  void lost(Act act, @PathVariable String key) {
    provisioner.drop(
        store.read(tables -> batchOf(tables, KeyAccess.visible(tables, act, key))), act.event());
  }

  private static CardBatch batchOf(Tables tables, Key key) {
    return tables.cardBatches().find(key.id()).orElseThrow(() -> KeyView.hasNoCard(key.name()));
  }

  private static CardBatch requireSame(Tables tables, Key key, CardBatch batch) {
    return Optional.of(batchOf(tables, key))
        .filter(it -> it.id().equals(batch.id()))
        .orElseThrow(CardRoutes::over);
  }

  private static CardBatch requireEnabled(CardBatch batch, Key key) {
    if (!batch.enabled()) {
      throw new Problem(
          ProblemType.KEY_DISABLED,
          "the key %s is disabled at its cosigner".formatted(key.name()),
          "that party's administrator can run splitpen key enable");
    }
    return batch;
  }

  private static Event naming(Event event, CardBatch batch, int number) {
    return event.presignature(batch.id(), number).card(batch.card());
  }

  private static byte[] bytes(String hex) {
    try {
      return HexFormat.of().parseHex(hex);
    } catch (IllegalArgumentException _) {
      throw Problem.badRequest("the card's bytes are not in hex", "send two hex digits for each");
    }
  }

  private static Problem over() {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "the request to the card is over, or was lost in a restart",
        "sign again");
  }

  @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    open.sweep();
  }

  @Override
  public void close() {
    open.close();
  }
}
