/** The announcements that wait for the webhook, and its settings. */
@NullMarked
package org.splitpen.store.webhook;

import org.jspecify.annotations.NullMarked;
