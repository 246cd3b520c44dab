package org.splitpen.api.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one search found, newest first.
 *
 * @param older what to pass as {@code before} to go on; absent once the whole log was searched
 * @param lookedBackTo how far the search got, if its time ran out before it had enough
 */
public record AuditSearch(
    List<AuditRecord> records, @Nullable Long older, @Nullable Instant lookedBackTo) {}
