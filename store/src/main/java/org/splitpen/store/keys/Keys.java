package org.splitpen.store.keys;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.peers.Changes;
import org.splitpen.store.database.Sql;
import org.splitpen.store.sealing.Run;

/** The table of keys. */
public final class Keys {
  private final Sql sql;

  public Keys(Sql sql) {
    this.sql = sql;
  }

  public Optional<Key> find(String id) {
    return sql.first("select * from signing_key where id = ?", Keys::key, id);
  }

  public Optional<Key> named(String name) {
    return sql.first("select * from signing_key where name = ?", Keys::key, name);
  }

  public List<Key> all() {
    return sql.list("select * from signing_key order by name", Keys::key);
  }

  public List<Key> grantedTo(String clientId) {
    return sql.list(
        "select signing_key.* from signing_key join key_grant on key_id = id"
            + " where client_id = ? order by name",
        Keys::key,
        clientId);
  }

  /** Adds the key, or gives it these shares, holders and state. */
  public void put(Key key, byte @Nullable [] restoredShare) {
    sql.update(
        "insert into signing_key (id, name, curve, protocol, epoch, attempt, public_key, cka_id,"
            + " imported, holders, enabled, created, made, restored_share, recovery_keys, exported,"
            + " refresh_due, arrived)"
            + " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (id) do update"
            + " set epoch = excluded.epoch, attempt = excluded.attempt, holders = excluded.holders,"
            + " protocol = excluded.protocol, enabled = excluded.enabled, made = excluded.made,"
            + " restored_share = excluded.restored_share, recovery_keys = excluded.recovery_keys,"
            + " exported = excluded.exported, refresh_due = excluded.refresh_due",
        key.id(),
        key.name(),
        key.curve(),
        key.protocol(),
        key.run().epoch(),
        key.run().attempt(),
        key.publicKey(),
        key.ckaId(),
        key.imported(),
        String.join(" ", key.holders()),
        key.enabled(),
        key.created(),
        key.sharing().made(),
        restoredShare,
        String.join(" ", key.sharing().recoveryKeys()),
        key.sharing().exported(),
        key.sharing().refreshDue(),
        !key.enabled());
  }

  /** The share of that run, sealed, if a ceremony gave it to this party. */
  public Optional<byte[]> restoredShare(Run run) {
    return sql.first(
        "select restored_share from signing_key where id = ? and epoch = ? and attempt = ? and restored_share is not null",
        row -> row.getBytes(1),
        run.key(),
        run.epoch(),
        run.attempt());
  }

  public List<Key> heldBy(String fingerprint) {
    return sql.list(
        "select * from signing_key where holders like ?", Keys::key, "%" + fingerprint + "%");
  }

  public void replaceHolder(String lost, String successor) {
    sql.update("update deleted_key set coordinator = ? where coordinator = ?", successor, lost);
    sql.update(
        "update signing_key set holders = replace(holders, ?, ?), refresh_due = true where holders like ?",
        lost,
        successor,
        "%" + lost + "%");
  }

  public void markRefreshDue(Run run) {
    sql.update(
        "update signing_key set refresh_due = true where id = ? and epoch = ? and attempt = ?",
        run.key(),
        run.epoch(),
        run.attempt());
  }

  public void markExported(Run run) {
    sql.update(
        "update signing_key set exported = true where id = ? and epoch = ? and attempt = ? and recovery_keys <> ''",
        run.key(),
        run.epoch(),
        run.attempt());
  }

  public void disable(String id) {
    sql.update("update signing_key set enabled = false, arrived = false where id = ?", id);
  }

  /** This also calls a deletion off. */
  public void enable(String id) {
    sql.update(
        "update signing_key set enabled = true, arrived = false, delete_at = null where id = ?",
        id);
  }

  /** How this coordinator's keys stand here, or only one of them. */
  public List<Changes.HeldKey> sharedWith(String coordinator, @Nullable String only) {
    return sql.list(
        """
        select id, epoch, attempt, enabled, recovery_keys, needs_approval, hash, arrived, delete_at,
          exists (select 1 from protocol_state kept where kept.key_id = id
            and kept.epoch = signing_key.epoch and kept.attempt = signing_key.attempt) as material
        from signing_key
          left join policy on policy.key_id = id
          left join certificate_chain on certificate_chain.key_id = id
        where holders like ? and %s order by id
        """
            .formatted(only == null ? "cast(? as text) is null" : "id = ?"),
        row ->
            new Changes.HeldKey(
                row.getString("id"),
                row.getInt("epoch"),
                row.getInt("attempt"),
                row.getBoolean("enabled"),
                !row.getString("recovery_keys").isEmpty(),
                row.getBoolean("needs_approval"),
                row.getString("hash"),
                (row.getBoolean("arrived") && row.getObject("delete_at") == null)
                    ? Boolean.TRUE
                    : null,
                row.getBoolean("material") ? Boolean.TRUE : null),
        coordinator + "%",
        only);
  }

  public boolean hasCkaId(String coordinator, String ckaId) {
    return sql.exists(
        "select 1 from signing_key where cka_id = ? and holders like ?", ckaId, coordinator + "%");
  }

  private static Key key(ResultSet row) throws SQLException {
    return new Key(
        new Run(row.getString("id"), row.getInt("epoch"), row.getInt("attempt")),
        row.getString("name"),
        row.getString("curve"),
        row.getString("protocol"),
        row.getString("public_key"),
        row.getString("cka_id"),
        row.getBoolean("imported"),
        Sql.words(row, "holders"),
        row.getBoolean("enabled"),
        Sql.time(row, "created"),
        Sql.timeOrNull(row, "delete_at"),
        new Key.Sharing(
            Sql.time(row, "made"),
            Sql.words(row, "recovery_keys"),
            row.getBoolean("exported"),
            row.getBoolean("refresh_due")));
  }
}
