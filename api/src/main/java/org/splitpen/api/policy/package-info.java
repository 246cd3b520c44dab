/** A key's policy at one party. */
@NullMarked
package org.splitpen.api.policy;

import org.jspecify.annotations.NullMarked;
