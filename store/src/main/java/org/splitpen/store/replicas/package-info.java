/** The processes that serve as one party. */
@NullMarked
package org.splitpen.store.replicas;

import org.jspecify.annotations.NullMarked;
