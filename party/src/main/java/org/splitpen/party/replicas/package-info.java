/** The processes that serve as one party. */
@NullMarked
package org.splitpen.party.replicas;

import org.jspecify.annotations.NullMarked;
