package org.splitpen.api.keys;

/**
 * The answer for a key that can sign.
 *
 * @param needsApproval a policy at one of its holders has approvers agree first
 */
public record KeyHealth(boolean needsApproval) {}
