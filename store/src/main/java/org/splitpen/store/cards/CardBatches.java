package org.splitpen.store.cards;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.cards.CardView;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.store.database.Sql;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;

/** A coordinator's presignatures for cards, and its log of what became of them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public final class CardBatches {
  /**
   * {@code card} and {@code cosigner} are fingerprints. {@code enabled} is as the cosigner last
   * said.
   */
  public record CardBatch(
      String id, Run run, String cosigner, String card, int size, int unspent, boolean enabled) {
    /** A refresh ends a batch. */
    public CardView view(Key key) {
      return new CardView(card, size, run.equals(key.run()) ? unspent : 0);
    }
  }

  /** Both halves. */
  public record Unspent(int number, byte[] sealed) {}

  private final Sql sql;

  public CardBatches(Sql sql) {
    this.sql = sql;
  }

  public Optional<CardBatch> find(String key) {
    return sql.first("select * from card_batch where key_id = ?", CardBatches::batch, key);
  }

  public List<CardBatch> all() {
    return sql.list("select * from card_batch", CardBatches::batch);
  }

  /** In place of the key's last batch, with its log and its clients' faults. */
  public void put(CardBatch batch, List<Unspent> presignatures) {
    String key = batch.run.key();
    drop(key);
    sql.update(
        "insert into card_batch (key_id, id, epoch, attempt, cosigner, card, size, unspent, enabled) values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        key,
        batch.id,
        batch.run.epoch(),
        batch.run.attempt(),
        batch.cosigner,
        batch.card,
        batch.size,
        batch.unspent,
        batch.enabled);
    presignatures.forEach(it ->
        sql.update(
            "insert into card_presignature (key_id, number, sealed) values (?, ?, ?)",
            key,
            it.number,
            it.sealed));
  }

  /** For a party that leaves the HSM in which they are sealed. The logs stay. */
  public void spendAll() {
    sql.update("delete from card_presignature where sealed is not null");
    sql.update("update card_batch set unspent = 0");
  }

  public void setEnabled(String key, boolean enabled) {
    sql.update("update card_batch set enabled = ? where key_id = ?", enabled, key);
  }

  public void drop(String key) {
    sql.update("delete from card_batch where key_id = ?", key);
  }

  /** Gives out the first above the card's last number, and keeps only its digest. */
  public Optional<Unspent> take(String key, int last, byte[] digest) {
    Optional<Unspent> next =
        sql.first(
            "select number, sealed from card_presignature where key_id = ? and number > ? and sealed is not null order by number limit 1",
            row -> new Unspent(row.getInt(1), row.getBytes(2)),
            key,
            last);
    next.ifPresent(it -> {
      sql.update(
          "update card_presignature set sealed = null, digest = ? where key_id = ? and number = ?",
          digest,
          key,
          it.number);
      lessen(key, 1);
    });
    return next;
  }

  /** For a signature that has verified. The card takes no lower number now. */
  public void signed(String key, int number, Scalar r) {
    sql.update(
        "update card_presignature set r = ? where key_id = ? and number = ?",
        r.encode(),
        key,
        number);
    lessen(
        key,
        sql.update(
            "delete from card_presignature where key_id = ? and number < ? and sealed is not null",
            key,
            number));
  }

  /** Takes a client's word for the card's last signature, if its answer never came back. */
  public boolean hear(String key, CardLedger ledger) {
    return setR(key, ledger, " and r is null");
  }

  /** The same from a ledger that the card has signed, which outweighs that word. */
  public void confirm(String key, CardLedger ledger) {
    setR(key, ledger, "");
  }

  private boolean setR(String key, CardLedger ledger, String condition) {
    return sql.update(
            "update card_presignature set r = ? where key_id = ? and number = ? and digest is not null"
                + condition,
            ledger.r().encode(),
            key,
            ledger.signed())
        > 0;
  }

  public List<CardLedger.Entry> log(String key) {
    return sql.list(
        "select number, digest, r from card_presignature where key_id = ? and r is not null order by number",
        row ->
            new CardLedger.Entry(
                row.getInt(1), row.getBytes(2), Scalar.reduce(Curve.P256, row.getBytes(3))),
        key);
  }

  public int faults(String key, String client) {
    return sql.first(
            "select faults from card_fault where key_id = ? and client_id = ?",
            row -> row.getInt(1),
            key,
            client)
        .orElse(0);
  }

  public void countFault(String key, String client) {
    sql.update(
        "insert into card_fault (key_id, client_id, faults) values (?, ?, 1) on conflict (key_id, client_id) do update set faults = card_fault.faults + 1",
        key,
        client);
  }

  private void lessen(String key, int spent) {
    sql.update("update card_batch set unspent = unspent - ? where key_id = ?", spent, key);
  }

  private static CardBatch batch(ResultSet row) throws SQLException {
    return new CardBatch(
        row.getString("id"),
        new Run(row.getString("key_id"), row.getInt("epoch"), row.getInt("attempt")),
        row.getString("cosigner"),
        row.getString("card"),
        row.getInt("size"),
        row.getInt("unspent"),
        row.getBoolean("enabled"));
  }
}
