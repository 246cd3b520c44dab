/** The processes that serve as one party. */
@NullMarked
package org.splitpen.cli.replicas;

import org.jspecify.annotations.NullMarked;
