package org.splitpen.api.approvals;

import org.jspecify.annotations.Nullable;

/** A no, and why, for the audit log. */
public record Denial(@Nullable String reason) {}
