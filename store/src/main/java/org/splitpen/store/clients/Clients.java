package org.splitpen.store.clients;

import java.security.PublicKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Pem;
import org.splitpen.store.database.Sql;
import org.splitpen.store.policy.RequestRows;

/** The tables of clients and their grants. */
public final class Clients {
  private final Sql sql;

  public Clients(Sql sql) {
    this.sql = sql;
  }

  public Optional<Client> find(String id) {
    return sql.first("select * from client where id = ?", Clients::client, id);
  }

  /** A revoked client gives up its name. */
  public Optional<Client> named(String name) {
    return sql.first(
        "select * from client where name = ? and revoked is null", Clients::client, name);
  }

  public List<Client> all() {
    return sql.list("select * from client order by name, enrolled", Clients::client);
  }

  /** The client's SubjectPublicKeyInfo. */
  public byte[] encodedKey(String id) {
    return sql.first(
            "select public_key from client where id = ?",
            row -> Pem.read("PUBLIC KEY", row.getString(1)),
            id)
        .orElseThrow();
  }

  /** A key that was revoked can be enrolled again, and starts with nothing. */
  public Client enrol(
      PublicKey key, String name, Role role, @Nullable String pinHash, @Nullable Instant until) {
    String id = Fingerprint.of(key);
    sql.update("delete from client where id = ? and revoked is not null", id);
    sql.update(
        "insert into client (id, name, role, public_key, pin_hash, enrolled, until)"
            + " values (?, ?, ?, ?, ?, ?, ?)",
        id,
        name,
        role.toString(),
        Pem.write("PUBLIC KEY", key.getEncoded()),
        pinHash,
        Instant.now(),
        until);
    return find(id).orElseThrow();
  }

  /**
   * Ends all that rests on the client: grants, invitations, requests, approvals, its pin as a peer.
   */
  public void revoke(String id) {
    sql.update("update client set revoked = ? where id = ? and revoked is null", Instant.now(), id);
    sql.update("delete from key_grant where client_id = ?", id);
    sql.update("delete from invitation where made_by = ? and used_by is null", id);
    sql.update("update peer set pinned = false where fingerprint = ? and url is null", id);
    new RequestRows(sql).endAllOf(id);
  }

  public void setPin(String id, String pinHash) {
    sql.update("update client set pin_hash = ?, wrong_pins = 0 where id = ?", pinHash, id);
  }

  /** Returns how many there have now been in a row. */
  public int countWrongPin(String id) {
    sql.update("update client set wrong_pins = wrong_pins + 1 where id = ?", id);
    return find(id).orElseThrow().wrongPins();
  }

  public void lock(String id) {
    sql.update("update client set wrong_pins = ? where id = ?", Limits.WRONG_PINS, id);
  }

  /** Unless another replica has locked it meanwhile. */
  public void forgetWrongPins(String id) {
    sql.update(
        "update client set wrong_pins = 0 where id = ? and wrong_pins < ?", id, Limits.WRONG_PINS);
  }

  public boolean hasLastingAdministrator() {
    return sql.exists(
        "select 1 from client where role = 'admin' and revoked is null and until is null");
  }

  public void grant(String id, String keyId, boolean certs) {
    sql.update(
        "insert into key_grant (client_id, key_id, certs) values (?, ?, ?)"
            + " on conflict (client_id, key_id) do update set certs = excluded.certs",
        id,
        keyId,
        certs);
  }

  public void ungrant(String id, String keyId) {
    sql.update("delete from key_grant where client_id = ? and key_id = ?", id, keyId);
    sql.update(
        "insert into ungranted (client_id, key_id) values (?, ?) on conflict do nothing",
        id,
        keyId);
  }

  public boolean wasUngranted(String id, String keyId) {
    return sql.exists("select 1 from ungranted where client_id = ? and key_id = ?", id, keyId);
  }

  public boolean isGranted(String id, String keyId) {
    return sql.exists("select 1 from key_grant where client_id = ? and key_id = ?", id, keyId);
  }

  public boolean mayReplaceCertificates(String id, String keyId) {
    return sql.exists(
        "select 1 from key_grant where client_id = ? and key_id = ? and certs", id, keyId);
  }

  public List<ClientView.Grant> grants(String id) {
    return sql.list(
        "select key_id, name, certs from key_grant join signing_key on id = key_id"
            + " where client_id = ? order by name",
        row ->
            new ClientView.Grant(
                row.getString("key_id"), row.getString("name"), row.getBoolean("certs")),
        id);
  }

  private static Client client(ResultSet row) throws SQLException {
    return new Client(
        row.getString("id"),
        row.getString("name"),
        Role.of(row.getString("role")),
        row.getString("pin_hash"),
        row.getInt("wrong_pins"),
        Sql.time(row, "enrolled"),
        Sql.timeOrNull(row, "until"),
        Sql.timeOrNull(row, "revoked"));
  }
}
