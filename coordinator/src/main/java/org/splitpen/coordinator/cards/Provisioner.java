package org.splitpen.coordinator.cards;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.client.Call;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.coordinator.cosigners.Cosigners;
import org.splitpen.coordinator.signing.Link;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.Shares;
import org.splitpen.party.peers.Faults;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.card.Wrapper;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.protocol.xue.Halves;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.cards.CardBatches;
import org.splitpen.store.cards.CardBatches.CardBatch;
import org.splitpen.store.keys.Key;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Makes the batches that a cosigner's administrator has ordered, and drops those of lost cards. */
@Component
final class Provisioner implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Provisioner.class);
  private static final Duration DEADLINE = Duration.ofSeconds(80);
  private static final int AT_ONCE = 64;

  private final ExecutorService background =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("cards").factory());
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();
  private final Store store;
  private final Shares shares;
  private final Cosigners cosigners;
  private final Faults faults;
  private final BatchKeys keys;

  Provisioner(Store store, Shares shares, Cosigners cosigners, Faults faults, BatchKeys keys) {
    this.store = store;
    this.shares = shares;
    this.cosigners = cosigners;
    this.faults = faults;
    this.keys = keys;
  }

  @EventListener
  void hear(CardsHeard heard) {
    for (CardBatch batch : store.read(tables -> tables.cardBatches().all())) {
      if (batch.cosigner().equals(heard.cosigner())) {
        follow(batch, heard.cards());
      }
    }
    for (Cards.News news : heard.cards()) {
      Cards.Ordered order = news.order();
      if (order != null && isShared(news.key(), heard.cosigner()) && underWay.add(news.key())) {
        background.execute(() -> attempt(news, order));
      }
    }
  }

  private void follow(CardBatch batch, List<Cards.News> cards) {
    String key = batch.run().key();
    Optional<Cards.News> news =
        cards.stream()
            .filter(it -> it.key().equals(key) && it.card().equals(batch.card()))
            .findAny();
    if (news.isEmpty()) {
      drop(batch, Event.of(Event.PARTY, "card.lost"));
      // A cosigner that was restored from before the enrolment says the same.
      store.change(tables ->
          tables
              .alarms()
              .raise(
                  "the cosigner no longer has the card of the key %s, and signs without it; unless it was reported lost there, enrol a new one"
                      .formatted(KeyAccess.existing(tables, key).name())));
    } else if (news.get().enabled() != batch.enabled()) {
      store.change(tables -> tables.cardBatches().setEnabled(key, news.get().enabled()));
    }
  }

  private boolean isShared(String key, String cosigner) {
    return store
        .read(tables -> tables.keys().find(key))
        .filter(it ->
            it.cosigners().equals(List.of(cosigner))
                && it.protocol().equals(Protocols.DEFAULT)
                && it.curve().equals(Curve.P256.id()))
        .isPresent();
  }

  /** The HSM's key goes first, since that is what no restored database undoes. */
  void drop(CardBatch batch, Event cause) {
    keys.destroy(batch);
    store.change(tables -> {
      Key key = KeyAccess.existing(tables, batch.run().key());
      if (tables
          .cardBatches()
          .find(key.id())
          .filter(it -> it.id().equals(batch.id()))
          .isPresent()) {
        tables.cardBatches().drop(key.id());
        tables.audit().append(cause.key(key.id(), key.name()).detail("the card " + batch.card()));
      }
    });
  }

  private void attempt(Cards.News news, Cards.Ordered order) {
    try {
      store.exclusively(
          news.key(),
          () ->
              provision(
                  store.read(tables -> KeyAccess.existing(tables, news.key())),
                  news.card(),
                  order));
    } catch (Problem e) {
      log.warn("cannot provision the card of the key {}: {}", news.key(), e.detail());
    } finally {
      underWay.remove(news.key());
    }
  }

  private void provision(Key key, String card, Cards.Ordered order) {
    KeyAccess.requireEnabled(key);
    String cosigner = key.cosigners().getFirst();
    CardLedger ledger = faults.judging(key.holders(), () -> checked(card, order));
    Call call = Call.within(DEADLINE);
    try (var link =
        new Link(key, cosigner, shares.linkContext(key, cosigner), cosigners, faults, call)) {
      var presignatures = new ArrayList<Presignature>();
      while (presignatures.size() < order.count()) {
        int missing =
            Math.ceilDiv(order.count() - presignatures.size(), Protocol.BATCH_STEP)
                * Protocol.BATCH_STEP;
        presignatures.addAll(link.presign(Math.min(AT_ONCE, missing), call));
      }
      List<CardLedger.Entry> entries =
          store.write(tables -> {
            tables.cardBatches().confirm(key.id(), ledger);
            return tables
                .cardBatches()
                .find(key.id())
                .filter(it -> it.card().equals(card))
                .map(_ -> tables.cardBatches().log(key.id()))
                .orElse(List.of());
          });
      byte[] wrapped =
          link.wrap(
              new Writer().bytes(order.nonce()).bytes(CardLedger.Entry.encode(entries)).finish(),
              order.count() * Wrapper.WRAPPED_BYTES,
              call);
      var batch =
          new CardBatch(
              Call.newRequestId(), key.run(), cosigner, card, order.count(), order.count(), true);
      keep(
          key,
          batch,
          faults.judging(
              key.holders(), () -> sealAll(batch, ledger.last(), presignatures, wrapped)));
    }
    cosigners
        .welcome(cosigner)
        .json("POST", "/v1/keys/" + key.id() + "/card/stored", null, Cards.Agreed.class, call);
  }

  private static CardLedger checked(String card, Cards.Ordered order) throws PeerFault {
    var in = new Reader(order.ledger(), Holder.COORDINATOR + 1);
    CardLedger ledger = CardLedger.read(in);
    in.end();
    in.require(
        order.count() >= 1
            && order.count() <= Cards.MOST
            && ledger.last() < Integer.MAX_VALUE - Cards.MOST
            && order.nonce().length == Transcript.NONCE_BYTES
            && Fingerprint.isOne(card));
    return ledger;
  }

  private List<CardBatches.Unspent> sealAll(
      CardBatch batch, int last, List<Presignature> presignatures, byte[] wrapped)
      throws ProtocolFailure {
    var in = new Reader(wrapped, Holder.COORDINATOR + 1);
    List<byte[]> ofCard = in.list(batch.size(), () -> in.bytes(Wrapper.WRAPPED_BYTES));
    keys.create(batch);
    var unspent = new ArrayList<CardBatches.Unspent>();
    for (int i = 0; i < batch.size(); i++) {
      int number = last + 1 + i;
      unspent.add(
          new CardBatches.Unspent(
              number,
              keys.seal(batch, number, ofCard.get(i), Halves.ofCoordinator(presignatures.get(i)))));
    }
    return unspent;
  }

  private void keep(Key key, CardBatch batch, List<CardBatches.Unspent> unspent) {
    Optional<CardBatch> old =
        store.write(tables -> {
          KeyAccess.requireCurrent(tables, key.run());
          Optional<CardBatch> before = tables.cardBatches().find(key.id());
          tables.cardBatches().put(batch, unspent);
          tables
              .audit()
              .append(
                  Event.of(Event.PARTY, AuditRecord.CARD_PROVISION)
                      .key(key.id(), key.name())
                      .detail(
                          "%d presignatures for the card %s"
                              .formatted(batch.size(), batch.card())));
          return before;
        });
    old.ifPresent(keys::destroy);
  }

  @Override
  public void close() {
    background.shutdownNow();
  }
}
