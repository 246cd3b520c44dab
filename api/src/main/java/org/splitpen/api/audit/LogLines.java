package org.splitpen.api.audit;

/**
 * A page of an export.
 *
 * @param text whole lines
 * @param checkpoint with {@code skip}, where the next page starts
 * @param skip how many of that checkpoint's records have been given
 */
public record LogLines(String text, long checkpoint, long skip) {}
