package org.splitpen.api.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order to archive.
 *
 * @param before absent for the age in the setting {@code audit-days}, or without it for everything
 */
public record NewArchive(@Nullable Instant before) {}
