package org.splitpen.cosigner.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.keys.KeyView;
import org.splitpen.party.access.Act;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.card.CardOffer;
import org.splitpen.protocol.card.Wrapper;
import org.splitpen.protocol.link.CosignerLink;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.cards.EnrolledCards.CardOrder;
import org.splitpen.store.cards.EnrolledCards.EnrolledCard;
import org.splitpen.store.cards.EnrolledCards.State;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;
import org.springframework.stereotype.Component;

/** The coordinator's part in a provisioning, as the cosigner answers it. */
@Component
public final class Batches {
  /** The order's nonce, and the coordinator's log. */
  public static final int MAX_MESSAGE_BYTES =
      Transcript.NONCE_BYTES + 2 + Cards.MOST * CardLedger.Entry.MAX_BYTES;

  private final Store store;
  private final SecureRandom random;

  Batches(Store store, SecureRandom random) {
    this.store = store;
    this.random = random;
  }

  public static List<Cards.News> newsFor(Tables tables, String coordinator) {
    return tables.enrolledCards().sharedWith(coordinator).stream()
        .map(card ->
            new Cards.News(
                card.key(),
                card.fingerprint(),
                KeyAccess.existing(tables, card.key()).enabled(),
                waiting(tables, card).orElse(null)))
        .toList();
  }

  private static Optional<Cards.Ordered> waiting(Tables tables, EnrolledCard card) {
    return tables
        .enrolledCards()
        .order(card.key())
        .filter(it -> it.isAt(State.OFFERED))
        .map(it -> new Cards.Ordered(it.nonce(), it.count(), offerOf(card, it).ledger().encode()));
  }

  /** Or a coordinator could sign without the card whenever this machine is on. */
  public static void requireNoCard(Tables tables, Key key) {
    if (tables.enrolledCards().find(key.id()).isPresent()) {
      throw KeyView.needsItsCard(key.name());
    }
  }

  /**
   * Checks the coordinator's log, and gives it the link's presignatures, wrapped. It works once for
   * an order.
   */
  public byte[] wrap(Act act, Run run, CosignerLink link, byte[] message) throws ProtocolFailure {
    String key = run.key();
    var in = new Reader(message, Holder.COORDINATOR);
    byte[] nonce = in.bytes(Transcript.NONCE_BYTES);
    List<CardLedger.Entry> log = CardLedger.Entry.readAll(in);
    CardOrder order = store.read(tables -> orderAt(tables, key, State.OFFERED, nonce));
    EnrolledCard card = store.read(tables -> cardOf(tables, act, key));
    CardOffer offer = offerOf(card, order);
    Optional<String> finding =
        act.write(tables -> check(tables, act, key, order, offer.ledger(), log));
    if (finding.isPresent()) {
      throw mismatch(finding.get());
    }
    try (Wrapper wrapper = offer.agree(store.identityKey()::sign, random)) {
      List<byte[]> wrapped = wrapper.wrapAll(link, run.epoch());
      if (wrapped.size() < order.count()) {
        throw noOrder();
      }
      act.change(tables -> {
        KeyAccess.requireCurrent(tables, run);
        replace(tables, key, order, order.next(State.WRAPPED, wrapper.answer()));
        String detail =
            "%d presignatures for the card %s, which has made %d signatures"
                .formatted(order.count(), card.fingerprint(), offer.ledger().signatures());
        tables
            .audit()
            .append(
                act.event()
                    .action(AuditRecord.CARD_PROVISION)
                    .peer(act.caller().id())
                    .detail(detail));
      });
      var out = new Writer(order.count() * Wrapper.WRAPPED_BYTES);
      wrapped.subList(0, order.count()).forEach(out::bytes);
      return out.finish();
    }
  }

  /** Whatever it finds, the card's record is where the next check starts. */
  private static Optional<String> check(
      Tables tables,
      Act act,
      String key,
      CardOrder order,
      CardLedger ledger,
      List<CardLedger.Entry> log) {
    EnrolledCard card = cardOf(tables, act, key);
    // A provisioning that broke off leaves entries in the log that were checked then.
    List<CardLedger.Entry> unchecked =
        log.stream().filter(it -> it.number() > card.checked()).toList();
    boolean whole = ledger.follows(card.signatures(), card.record(), unchecked);
    int since = ledger.signatures() - card.signatures();
    String finding =
        "the card of the key %s has made %d signatures since it was last provisioned, and the coordinator's log of them does not match its record"
            .formatted(KeyAccess.existing(tables, key).name(), since);
    replace(tables, key, order, whole ? order : order.next(State.FAILED, finding.getBytes(UTF_8)));
    // Or an entry above the card's last would fail every later check too.
    int checked =
        unchecked.stream().mapToInt(CardLedger.Entry::number).reduce(ledger.signed(), Math::max);
    tables
        .enrolledCards()
        .put(
            new EnrolledCard(key, card.publicKey(), checked, ledger.signatures(), ledger.record()));
    if (whole) {
      unchecked.forEach(it -> tables.audit().append(recordOf(it, act, card)));
      return Optional.empty();
    }
    tables.alarms().raise(finding);
    tables.audit().append(act.event().action(AuditRecord.CARD_MISMATCH).detail(finding));
    return Optional.of(finding);
  }

  private static Event recordOf(CardLedger.Entry entry, Act act, EnrolledCard card) {
    return act.event()
        .action(AuditRecord.CARD_SIGNED)
        .peer(act.caller().id())
        .card(card.fingerprint())
        .cardEntry(entry.number(), entry.digest())
        .r(entry.r().toString());
  }

  private static void replace(Tables tables, String key, CardOrder expected, CardOrder next) {
    orderAt(tables, key, expected.state(), expected.nonce());
    tables.enrolledCards().putOrder(key, next);
  }

  /** An administrator may have begun anew meanwhile. */
  private static CardOrder orderAt(Tables tables, String key, State state, byte[] nonce) {
    CardOrder order = orderAt(tables, key, state);
    if (!Arrays.equals(order.nonce(), nonce)) {
      throw noOrder();
    }
    return order;
  }

  static EnrolledCard cardOf(Tables tables, Act act, String id) {
    Key key = KeyAccess.visible(tables, act, id);
    return tables.enrolledCards().find(id).orElseThrow(() -> KeyView.hasNoCard(key.name()));
  }

  static CardOrder orderAt(Tables tables, String key, State state) {
    return tables
        .enrolledCards()
        .order(key)
        .filter(it -> it.isAt(state))
        .orElseThrow(Batches::noOrder);
  }

  static CardOffer offerOf(EnrolledCard card, CardOrder order) {
    return CardOffer.verified(card.publicKey(), order.nonce(), order.offer())
        .filter(it -> it.ledger().key().hex().equals(card.key()))
        .orElseThrow(() ->
            new Problem(
                ProblemType.WRONG_CARD,
                "this is another card than the key's",
                "put the key's own card in the reader"));
  }

  static Problem noOrder() {
    return new Problem(
        ProblemType.OUT_OF_STEP,
        "no provisioning of the card is at this step",
        "run splitpen card provision again");
  }

  static Problem mismatch(String finding) {
    return new Problem(
        ProblemType.BAD_AUDIT_LOG,
        finding,
        "unless its database was restored, treat the coordinator and the card's clients as suspect; this is on record, and provisioning again goes on from here");
  }
}
