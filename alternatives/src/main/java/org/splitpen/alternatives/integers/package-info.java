/**
 * Large integers for the Paillier and class-group protocols. Secret ones stay out of BigInteger.
 */
@NullMarked
package org.splitpen.alternatives.integers;

import org.jspecify.annotations.NullMarked;
