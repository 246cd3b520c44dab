package org.splitpen.store.cards;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.store.database.Sql;

/** A cosigner's cards, and their provisionings that are under way. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public final class EnrolledCards {
  /**
   * The last three are the card's at its last provisioning: its last signature's number, its count
   * and its record.
   */
  public record EnrolledCard(
      String key, Point publicKey, int checked, int signatures, byte[] record) {
    public String fingerprint() {
      return CardStatus.fingerprint(publicKey);
    }
  }

  /** The steps of a provisioning. */
  public enum State {
    ASKED,
    OFFERED,
    WRAPPED,
    STORED,
    FAILED
  }

  /** {@code result} is the answer for the card or, once it has failed, the reason. */
  public record CardOrder(
      byte[] nonce, Instant expires, State state, int count, byte[] offer, byte[] result) {
    public CardOrder next(State later, byte[] with) {
      return later == State.OFFERED
          ? new CardOrder(nonce, expires, later, count, with, result)
          : new CardOrder(nonce, expires, later, count, offer, with);
    }

    public boolean isAt(State expected) {
      return state == expected && Instant.now().isBefore(expires);
    }
  }

  private final Sql sql;

  public EnrolledCards(Sql sql) {
    this.sql = sql;
  }

  public Optional<EnrolledCard> find(String key) {
    return sql.first("select * from enrolled_card where key_id = ?", EnrolledCards::card, key);
  }

  public List<EnrolledCard> sharedWith(String coordinator) {
    return sql.list(
        "select enrolled_card.* from enrolled_card join signing_key on id = key_id where holders like ?",
        EnrolledCards::card,
        coordinator + "%");
  }

  public void put(EnrolledCard card) {
    sql.update(
        "insert into enrolled_card (key_id, public_key, checked, signatures, record) values (?, ?, ?, ?, ?)"
            + " on conflict (key_id) do update set checked = excluded.checked, signatures = excluded.signatures, record = excluded.record",
        card.key,
        card.publicKey.encode(),
        card.checked,
        card.signatures,
        card.record);
  }

  public void drop(String key) {
    sql.update("delete from enrolled_card where key_id = ?", key);
  }

  public Optional<CardOrder> order(String key) {
    return sql.first(
        "select * from card_order where key_id = ?",
        row ->
            new CardOrder(
                row.getBytes("nonce"),
                Sql.time(row, "expires"),
                State.valueOf(row.getString("state")),
                row.getInt("count"),
                row.getBytes("offer"),
                row.getBytes("result")),
        key);
  }

  public void putOrder(String key, CardOrder order) {
    sql.update("delete from card_order where key_id = ?", key);
    sql.update(
        "insert into card_order (key_id, nonce, expires, state, count, offer, result) values (?, ?, ?, ?, ?, ?, ?)",
        key,
        order.nonce,
        order.expires,
        order.state.name(),
        order.count,
        order.offer,
        order.result);
  }

  private static EnrolledCard card(ResultSet row) throws SQLException {
    Point key =
        Point.decode(Curve.P256, row.getBytes("public_key"))
            .orElseThrow(() -> Sql.unavailable("a card's key is damaged"));
    return new EnrolledCard(
        row.getString("key_id"),
        key,
        row.getInt("checked"),
        row.getInt("signatures"),
        row.getBytes("record"));
  }
}
