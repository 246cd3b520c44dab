package org.splitpen.protocol.link;

/**
 * How a key stands with its protocol.
 *
 * @param frozen it does not sign
 * @param mustMove its next refresh takes it to its protocol's successor
 */
public record Standing(boolean frozen, boolean mustMove, String text) {}
