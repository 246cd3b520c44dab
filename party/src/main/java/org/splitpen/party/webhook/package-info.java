/** Sends the outbox's announcements to the webhook. */
@NullMarked
package org.splitpen.party.webhook;

import org.jspecify.annotations.NullMarked;
