package org.splitpen.party.audit;

import java.time.DateTimeException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.AuditFilter;

/** An {@link AuditFilter} as the parameters of a query. */
record Conditions(
    @Nullable String key,
    @Nullable String client,
    @Nullable String actor,
    @Nullable String action,
    @Nullable String outcome,
    @Nullable String digest,
    @Nullable String since,
    @Nullable String until,
    @Nullable String request_id,
    @Nullable String text) {

  AuditFilter filter() {
    return new AuditFilter(
        key, client, actor, action, outcome, digest, time(since), time(until), request_id, text);
  }

  private static @Nullable Instant time(@Nullable String text) {
    try {
      return text == null || text.isBlank() ? null : Instant.parse(text);
    } catch (DateTimeException _) {
      throw Problem.badRequest(
          "since or until is not a time", "give one such as 2030-01-31T18:00:00Z");
    }
  }
}
