package org.splitpen.api.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search of one archive found, oldest first.
 *
 * @param next what to pass as {@code after} for the next archive; absent if there was none
 * @param unsearched why this archive may have more such records
 */
public record ArchivePage(
    List<AuditRecord> records, @Nullable Long next, @Nullable String unsearched) {
  public static final int MOST_DIGESTS = 128;
}
