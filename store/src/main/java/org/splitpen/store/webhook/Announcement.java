package org.splitpen.store.webhook;

import java.time.Instant;

/**
 * What the webhook is yet to hear.
 *
 * @param id the same in every attempt
 * @param fields a JSON object
 */
public record Announcement(
    String id, Instant time, String event, String text, String fields, int failures) {}
