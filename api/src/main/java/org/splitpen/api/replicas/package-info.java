/** The processes that serve as one party. */
@NullMarked
package org.splitpen.api.replicas;

import org.jspecify.annotations.NullMarked;
