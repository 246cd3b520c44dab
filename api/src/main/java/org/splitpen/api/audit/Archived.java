package org.splitpen.api.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step of archiving, which is short enough for one request.
 *
 * @param file the archive that this step wrote on the party's machine, if it wrote one
 * @param before what to ask for again, unless it is {@code done}
 */
public record Archived(@Nullable String file, long records, Instant before, boolean done) {}
