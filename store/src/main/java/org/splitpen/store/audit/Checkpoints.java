package org.splitpen.store.audit;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Json;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.database.Sql;

/** The party's own checkpoints. */
public final class Checkpoints {
  private final Sql sql;

  public Checkpoints(Sql sql) {
    this.sql = sql;
  }

  public Optional<Stub> latest() {
    return sql.first(
        "select stub from audit_checkpoint order by number desc limit 1", Checkpoints::stub);
  }

  public Optional<Stub> find(long number) {
    return sql.first(
        "select stub from audit_checkpoint where number = ?", Checkpoints::stub, number);
  }

  public boolean has(Stub stub) {
    return find(stub.number()).filter(stub::saysTheSameAs).isPresent();
  }

  public List<Stub> after(long number, int limit) {
    return sql.list(
        "select stub from audit_checkpoint where number > ? order by number limit ?",
        Checkpoints::stub,
        number,
        limit);
  }

  /** Absent once it has been archived. */
  Optional<Checkpoint> whole(long number) {
    return sql.first(
        "select body from audit_checkpoint where number = ? and body is not null",
        row -> Json.MAPPER.readValue(row.getString(1), Checkpoint.class),
        number);
  }

  /** Whichever process wrote them: a replica, an offline command, or one that crashed. */
  List<Checkpoint.Head> unsignedHeads() {
    return sql.list(
        """
        select c.chain, c.signed + 1, r.number, r.hash
        from audit_chain c cross join audit_record r
        where r.chain = c.chain and r.number > c.signed
          and r.number = (select max(number) from audit_record where chain = c.chain)
        order by c.started, r.position
        """,
        row ->
            new Checkpoint.Head(
                row.getString(1), row.getLong(2), row.getLong(3), row.getString(4)));
  }

  /** False if another got there first. */
  boolean add(Checkpoint checkpoint) {
    Stub stub = checkpoint.stub();
    int added =
        sql.update(
            "insert into audit_checkpoint (number, time, records, stub, body)"
                + " values (?, ?, ?, ?, ?) on conflict do nothing",
            stub.number(),
            stub.time(),
            checkpoint.heads().stream().mapToLong(Checkpoint.Head::count).sum(),
            text(stub),
            Json.MAPPER.writeValueAsString(checkpoint));
    if (added == 0) {
      return false;
    }
    for (Checkpoint.Head head : checkpoint.heads()) {
      sql.update(
          "update audit_chain set signed = ?, hash = ? where chain = ?",
          head.last(),
          head.hash(),
          head.chain());
    }
    checkpoint.peers().forEach(new PeerCheckpoints(sql)::markListed);
    checkpoint.lost().forEach(new Gaps(sql)::markListed);
    return true;
  }

  static Stub stub(ResultSet row) throws SQLException {
    return Json.MAPPER.readValue(row.getString("stub"), Stub.class);
  }

  static String text(Stub stub) {
    return Json.MAPPER.writeValueAsString(stub);
  }
}
