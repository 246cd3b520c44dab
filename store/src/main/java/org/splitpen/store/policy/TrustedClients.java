package org.splitpen.store.policy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Json;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.store.database.Sql;

/** The clients that a cosigner's administrator has pinned, and the nonces that they have spent. */
public final class TrustedClients {
  /** One that is pinned now, under the name that this party's policies use. */
  public record Trusted(String name, Identity identity, Instant added) {
    public String id() {
      return identity.fingerprint();
    }

    public ClientView view() {
      return new ClientView(
          id(), name, Role.SIGNER, ClientView.TRUSTED, false, added, null, List.of());
    }
  }

  private static final String PINNED = "select * from trusted_client where ended is null";

  private final Sql sql;

  public TrustedClients(Sql sql) {
    this.sql = sql;
  }

  public Optional<Trusted> find(String id) {
    return sql.first(PINNED + " and id = ?", TrustedClients::trusted, id);
  }

  public Optional<Trusted> named(String name) {
    return sql.first(PINNED + " and name = ?", TrustedClients::trusted, name);
  }

  public List<Trusted> all() {
    return sql.list(PINNED + " order by name", TrustedClients::trusted);
  }

  public boolean wasEnded(String id) {
    return sql.exists("select 1 from trusted_client where id = ? and ended is not null", id);
  }

  /** Trusting a client again ends its wait for a time that a wrong clock once showed. */
  public Trusted add(String name, Identity identity) {
    sql.update(
        "insert into trusted_client (id, name, identity, added) values (?, ?, ?, ?)"
            + " on conflict (id) do update set name = excluded.name,"
            + " identity = excluded.identity, added = excluded.added, ended = null,"
            + " horizon = case when trusted_client.horizon < excluded.added"
            + " then trusted_client.horizon else excluded.added end",
        identity.fingerprint(),
        name,
        Json.MAPPER.writeValueAsString(identity),
        Instant.now());
    return find(identity.fingerprint()).orElseThrow();
  }

  /** Its requests end too. Its nonces stay spent. */
  public void end(String id) {
    sql.update("update trusted_client set ended = ? where id = ?", Instant.now(), id);
    new RequestRows(sql).endAllOf(id);
  }

  public boolean isSpent(SignedRequest request) {
    return sql.exists(
        "select 1 from spent_nonce where client_id = ? and nonce = ?",
        request.client(),
        request.nonce());
  }

  /**
   * Whether its nonce may be spent and forgotten. Only after a clock went back is it still fresh.
   */
  public boolean isBeforeHorizon(SignedRequest request) {
    return sql.exists(
        "select 1 from trusted_client where id = ? and horizon >= ?",
        request.client(),
        request.time());
  }

  public void spend(SignedRequest request) {
    sql.update(
        "insert into spent_nonce (client_id, nonce, time) values (?, ?, ?)",
        request.client(),
        request.nonce(),
        request.time());
  }

  public Optional<Instant> oldestNonce() {
    return sql.first(
        "select time from spent_nonce order by time limit 1", row -> Sql.time(row, "time"));
  }

  /**
   * Forgets the nonces of requests up to a time.
   *
   * @param reach how much later a client may have signed one of them again
   */
  public void forgetNonces(Instant upTo, Duration reach) {
    record Latest(String client, Instant time) {}
    for (Latest latest :
        sql.list(
            "select client_id, max(time) as time from spent_nonce where time <= ? group by client_id",
            row -> new Latest(row.getString(1), Sql.time(row, "time").plus(reach)),
            upTo)) {
      sql.update(
          "update trusted_client set horizon = ? where id = ? and horizon < ?",
          latest.time,
          latest.client,
          latest.time);
    }
    sql.update("delete from spent_nonce where time <= ?", upTo);
  }

  private static Trusted trusted(ResultSet row) throws SQLException {
    return new Trusted(
        row.getString("name"),
        Json.MAPPER.readValue(row.getString("identity"), Identity.class),
        Sql.time(row, "added"));
  }
}
