/** The exchange of audit checkpoints. */
@NullMarked
package org.splitpen.coordinator.audit;

import org.jspecify.annotations.NullMarked;
