package org.splitpen.store.policy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.splitpen.store.database.Sql;

/** The tables of requests and of their approvals. */
public final class RequestRows {
  private final Sql sql;

  public RequestRows(Sql sql) {
    this.sql = sql;
  }

  public Optional<Request> find(String id) {
    return sql.first("select * from request where id = ?", RequestRows::request, id);
  }

  /** Those of a client for a key whose time has not run out, the first to end first. */
  public List<Request> current(String keyId, String clientId, Instant now) {
    return sql.list(
        "select * from request where key_id = ? and client_id = ? and expires > ? order by expires",
        RequestRows::request,
        keyId,
        clientId,
        now);
  }

  public List<Request> current(Instant now) {
    return sql.list(
        "select * from request where expires > ? order by opened", RequestRows::request, now);
  }

  public List<Request> latestEnded(Instant now, int count) {
    return sql.list(
        "select * from request where expires <= ? order by expires desc limit ?",
        RequestRows::request,
        now,
        count);
  }

  public void add(Request request) {
    sql.update(
        "insert into request (id, key_id, client_id, client, digest, seconds, reason, count,"
            + " opened, expires) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        request.id(),
        request.keyId(),
        request.clientId(),
        request.client(),
        request.digest(),
        request.seconds(),
        request.reason(),
        request.count(),
        request.opened(),
        request.expires());
  }

  /** The names of those who approved it, and are still enrolled as approvers. */
  public List<String> approvers(String id, Instant now) {
    return sql.list(
        "select name from approval join client on client.id = approver_id where request_id = ?"
            + " and role = 'approver' and revoked is null and (until is null or until > ?)"
            + " order by name",
        row -> row.getString(1),
        id,
        now);
  }

  public void addApproval(String id, String approverId) {
    sql.update("insert into approval (request_id, approver_id) values (?, ?)", id, approverId);
  }

  public void approve(String id, Instant expires) {
    sql.update("update request set approved = true, expires = ? where id = ?", expires, id);
  }

  public void deny(String id, String by, Instant expires) {
    sql.update("update request set denied_by = ?, expires = ? where id = ?", by, expires, id);
  }

  public void end(String id, Instant now) {
    sql.update("update request set expires = ? where id = ?", now, id);
  }

  public void count(String id, int signatures) {
    sql.update("update request set used = used + ? where id = ?", signatures, id);
  }

  /** Ends a client's requests, and takes back what it approved. */
  public void endAllOf(String clientId) {
    Instant now = Instant.now();
    sql.update(
        "update request set expires = ? where client_id = ? and expires > ?", now, clientId, now);
    sql.update("delete from approval where approver_id = ?", clientId);
  }

  public void dropApprovals(String keyId) {
    sql.update(
        "delete from approval where request_id in (select id from request where key_id = ?)",
        keyId);
  }

  public boolean hasEndedBefore(Instant time) {
    return sql.exists("select 1 from request where expires < ? limit 1", time);
  }

  public void forgetEndedBefore(Instant time) {
    sql.update("delete from request where expires < ?", time);
  }

  private static Request request(ResultSet row) throws SQLException {
    String digest = row.getString("digest");
    return new Request(
        row.getString("id"),
        row.getString("key_id"),
        row.getString("client_id"),
        row.getString("client"),
        digest,
        digest == null ? Integer.valueOf(row.getInt("seconds")) : null,
        row.getString("reason"),
        row.getInt("count"),
        row.getInt("used"),
        Sql.time(row, "opened"),
        Sql.time(row, "expires"),
        row.getBoolean("approved"),
        row.getString("denied_by"));
  }
}
