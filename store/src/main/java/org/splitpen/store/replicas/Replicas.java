package org.splitpen.store.replicas;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Version;
import org.splitpen.api.replicas.ReplicaView;
import org.splitpen.store.database.Sql;

/** The table of replicas. It is empty at a party on SQLite. */
public final class Replicas {
  private final Sql sql;

  public Replicas(Sql sql) {
    this.sql = sql;
  }

  /** The oldest first. */
  public List<ReplicaView> all() {
    return sql.list(
        "select * from replica order by added, url",
        row -> new ReplicaView(row.getString("url"), row.getString("version")));
  }

  public List<String> urls() {
    return all().stream().map(ReplicaView::url).toList();
  }

  /** Notes that this version runs at {@code url}. */
  public void put(URI url) {
    sql.update(
        "insert into replica (url, version, added) values (?, ?, ?)"
            + " on conflict (url) do update set version = excluded.version",
        url.toString(),
        Version.CURRENT,
        Instant.now());
    if (all().size() > Limits.REPLICAS) {
      throw new Problem(
          ProblemType.TOO_LARGE,
          "the party already has %d replicas, which is the limit".formatted(Limits.REPLICAS),
          "drop one that is gone with splitpen replica forget");
    }
  }

  /** Returns whether there was one. */
  public boolean forget(String url) {
    return sql.update("delete from replica where url = ?", url) > 0;
  }
}
