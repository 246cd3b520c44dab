package org.splitpen.api.keys;

import org.jspecify.annotations.Nullable;

/**
 * The answer for a key that can sign.
 *
 * @param needsApproval a policy at one of its holders has approvers agree first
 * @param cosigner from a coordinator: the name of the one that serves the key now
 */
public record KeyHealth(boolean needsApproval, @Nullable String cosigner) {}
