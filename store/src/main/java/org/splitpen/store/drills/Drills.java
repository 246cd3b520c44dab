package org.splitpen.store.drills;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitpen.store.database.Sql;

/** The tables of drills. */
public final class Drills {
  /** A challenge, and how many custodians have answered it. */
  public record Issued(String challenge, int answers) {}

  private final Sql sql;

  public Drills(Sql sql) {
    this.sql = sql;
  }

  public void add(String nonce, String challenge, Instant made) {
    sql.update(
        "insert into drill (nonce, challenge, made) values (?, ?, ?)", nonce, challenge, made);
  }

  public Optional<String> challenge(String nonce) {
    return sql.first("select challenge from drill where nonce = ?", row -> row.getString(1), nonce);
  }

  /** Returns false if that custodian has answered that challenge before. */
  public boolean recordProof(String nonce, String committeeHash, int custodian) {
    return sql.update(
            "insert into drill_proof (nonce, committee_hash, custodian) values (?, ?, ?) on conflict do nothing",
            nonce,
            committeeHash,
            custodian)
        == 1;
  }

  /** An answer may have been made the moment its challenge was, so that is the time that counts. */
  public List<Integer> provenSince(String committeeHash, Instant since) {
    return sql.list(
        "select distinct custodian from drill_proof join drill using (nonce) where committee_hash = ? and made >= ?",
        row -> row.getInt(1),
        committeeHash,
        since);
  }

  /** By custodian: the latest challenge that each has answered. */
  public Map<Integer, Instant> lastProofs(String committeeHash) {
    return sql
        .list(
            "select custodian, max(made) as made from drill_proof join drill using (nonce) where committee_hash = ? group by custodian",
            row -> Map.entry(row.getInt(1), Sql.time(row, "made")),
            committeeHash)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public List<Issued> latest(int count) {
    return sql.list(
        "select challenge, (select count(*) from drill_proof where drill_proof.nonce = drill.nonce) from drill order by made desc limit ?",
        row -> new Issued(row.getString(1), row.getInt(2)),
        count);
  }
}
