/** Paillier encryption, and the proofs of Canetti et al. (docs/other-protocols.md, section 2). */
@NullMarked
package org.splitpen.alternatives.paillier;

import org.jspecify.annotations.NullMarked;
