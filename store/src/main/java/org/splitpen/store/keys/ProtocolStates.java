package org.splitpen.store.keys;

import java.util.Optional;
import org.splitpen.store.database.Sql;
import org.splitpen.store.sealing.Run;

/** The one table for what any protocol keeps: a key's state, and each run's sealed material. */
public final class ProtocolStates {
  private final Sql sql;

  public ProtocolStates(Sql sql) {
    this.sql = sql;
  }

  /** Empty if there is none. */
  public byte[] state(String key) {
    return material(lifelong(key), "").orElse(new byte[0]);
  }

  public void setState(String key, byte[] state) {
    setMaterial(lifelong(key), "", state);
  }

  public Optional<byte[]> material(Run run, String peer) {
    return sql.first(
        "select body from protocol_state where key_id = ? and epoch = ? and attempt = ? and peer = ?",
        row -> row.getBytes(1),
        run.key(),
        run.epoch(),
        run.attempt(),
        peer);
  }

  /** With any fellow holder. */
  public boolean hasMaterial(Run run) {
    return sql.exists(
        "select 1 from protocol_state where key_id = ? and epoch = ? and attempt = ?",
        run.key(),
        run.epoch(),
        run.attempt());
  }

  public void setMaterial(Run run, String peer, byte[] sealed) {
    sql.update(
        "insert into protocol_state (key_id, epoch, attempt, peer, body) values (?, ?, ?, ?, ?)"
            + " on conflict (key_id, epoch, attempt, peer) do update set body = excluded.body",
        run.key(),
        run.epoch(),
        run.attempt(),
        peer,
        sealed);
  }

  /** Unless other material has taken its place. */
  public void dropMaterial(String key, byte[] sealed) {
    sql.update(
        "delete from protocol_state where key_id = ? and epoch > 0 and body = ?", key, sealed);
  }

  public void dropMaterialBelow(Run run) {
    sql.update(
        "delete from protocol_state where key_id = ? and epoch > 0 and (epoch < ? or (epoch = ? and attempt < ?))",
        run.key(),
        run.epoch(),
        run.epoch(),
        run.attempt());
  }

  /** For a party whose HSM is another than the one that sealed it. */
  public void dropAllMaterial() {
    sql.update("delete from protocol_state where epoch > 0");
  }

  public void drop(String key) {
    sql.update("delete from protocol_state where key_id = ?", key);
  }

  private static Run lifelong(String key) {
    return new Run(key, 0, 0);
  }
}
