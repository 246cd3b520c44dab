package org.splitpen.store;

import org.splitpen.store.database.Sql;
import org.splitpen.store.sealing.Labels;

/** The one row in which a party describes itself. */
public record OwnRow(
    String fingerprint, Labels labels, String authority, String sealedPinKey, int adminResets) {

  public static OwnRow read(Sql sql) {
    return sql.first(
            "select * from party",
            row ->
                new OwnRow(
                    row.getString("fingerprint"),
                    new Labels(row.getString("hsm_prefix")),
                    row.getString("authority"),
                    row.getString("sealed_pin_key"),
                    row.getInt("admin_resets")))
        .orElseThrow(() -> Sql.unavailable("it is empty, and belongs to no party"));
  }

  public OwnRow insert(Sql sql) {
    sql.update(
        "insert into party (fingerprint, hsm_prefix, authority, sealed_pin_key)"
            + " values (?, ?, ?, ?)",
        fingerprint,
        labels.prefix(),
        authority,
        sealedPinKey);
    return this;
  }
}
