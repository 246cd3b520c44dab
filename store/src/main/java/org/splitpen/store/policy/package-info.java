/** Policies, and what they count and remember. */
@NullMarked
package org.splitpen.store.policy;

import org.jspecify.annotations.NullMarked;
