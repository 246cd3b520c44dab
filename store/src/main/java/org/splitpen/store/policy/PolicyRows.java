package org.splitpen.store.policy;

import java.util.Optional;
import org.splitpen.api.Json;
import org.splitpen.api.policy.PolicyView;
import org.splitpen.store.database.Sql;

/** The table of policies. */
public final class PolicyRows {
  private final Sql sql;

  public PolicyRows(Sql sql) {
    this.sql = sql;
  }

  /** The key's rules in JSON, if any were ever set here. */
  public Optional<String> rules(String keyId) {
    return sql.first("select rules from policy where key_id = ?", row -> row.getString(1), keyId);
  }

  public void put(String keyId, PolicyView rules) {
    sql.update(
        "insert into policy (key_id, rules, needs_approval, slots) values (?, ?, ?, 0)"
            + " on conflict (key_id) do update"
            + " set rules = excluded.rules, needs_approval = excluded.needs_approval",
        keyId,
        Json.MAPPER.writeValueAsString(rules),
        rules.approvals() != null);
  }
}
