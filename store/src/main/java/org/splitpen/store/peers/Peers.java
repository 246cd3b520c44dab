package org.splitpen.store.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.Identity;
import org.splitpen.store.database.Sql;

/** The table of peers. */
public final class Peers {
  private final Sql sql;

  public Peers(Sql sql) {
    this.sql = sql;
  }

  /** Finds one that is no longer pinned too, since keys still name it. */
  public Optional<Peer> find(String fingerprint) {
    return sql.first("select * from peer where fingerprint = ?", Peers::peer, fingerprint);
  }

  public Optional<Peer> named(String name) {
    return sql.first("select * from peer where name = ? and pinned", Peers::peer, name);
  }

  public Identity identityOf(String fingerprint) {
    return sql.first(
            "select identity from peer where fingerprint = ?",
            row -> Identity.FORMAT.decode(row.getString(1).getBytes(UTF_8), "a peer's row"),
            fingerprint)
        .orElseThrow();
  }

  public List<Peer> pinned() {
    return sql.list("select * from peer where pinned order by name", Peers::peer);
  }

  /** The pinned peers that this party calls, or that call it. */
  public List<Peer> connected() {
    return pinned().stream().filter(peer -> !peer.isFellow()).toList();
  }

  /** Pinning a peer again does not forgive its faults. */
  public Peer pin(Identity identity, String name, List<String> urls, @Nullable String certificate) {
    remember(identity);
    sql.update(
        "update peer set pinned = true, name = ?, url = ?, certificate = ? where fingerprint = ?",
        name,
        urls.isEmpty() ? null : String.join(" ", urls),
        certificate,
        identity.fingerprint());
    return find(identity.fingerprint()).orElseThrow();
  }

  /** Keeps the identity of a holder of some key, and trusts it no more than before. */
  public void remember(Identity identity) {
    sql.update(
        "insert into peer (fingerprint, name, role, identity, pinned) values (?, ?, ?, ?, false) on conflict do nothing",
        identity.fingerprint(),
        identity.name(),
        identity.kind(),
        new String(Identity.FORMAT.encode(identity), UTF_8));
  }

  /** Who now holds the shares of this holder: itself, unless it has been replaced. */
  public String successorOf(String fingerprint) {
    return find(fingerprint).map(Peer::successor).orElse(fingerprint);
  }

  /** Those that {@code lost} had replaced pass on too, so no chain forms, and no ring. */
  public void setSuccessor(String lost, String successor) {
    sql.update(
        "update peer set successor = ? where fingerprint = ? or successor = ?",
        successor,
        lost,
        lost);
    unpin(lost);
    sql.update("update peer set successor = null where fingerprint = ?", successor);
  }

  public List<Peer> all() {
    return sql.list("select * from peer order by name", Peers::peer);
  }

  public void unpin(String fingerprint) {
    sql.update("update peer set pinned = false where fingerprint = ?", fingerprint);
  }

  public void setUrls(String fingerprint, List<String> urls) {
    sql.update(
        "update peer set url = ? where fingerprint = ?", String.join(" ", urls), fingerprint);
  }

  public void countFault(String fingerprint) {
    sql.update(
        "update peer set faults = faults + 1, last_fault = ? where fingerprint = ?",
        Instant.now(),
        fingerprint);
  }

  public void clearFaults(String fingerprint) {
    sql.update("update peer set faults = 0, last_fault = null where fingerprint = ?", fingerprint);
  }

  public void setAdminResets(String fingerprint, int count) {
    sql.update("update peer set admin_resets = ? where fingerprint = ?", count, fingerprint);
  }

  private static Peer peer(ResultSet row) throws SQLException {
    return new Peer(
        row.getString("fingerprint"),
        row.getString("name"),
        PartyRole.valueOf(row.getString("role").toUpperCase(Locale.ROOT)),
        row.getString("url") == null ? List.of() : Sql.words(row, "url"),
        row.getString("certificate"),
        row.getBoolean("pinned"),
        row.getString("successor"),
        row.getInt("faults"),
        Sql.timeOrNull(row, "last_fault"),
        row.getInt("admin_resets"));
  }
}
