/** The protocol xue-paillier (docs/other-protocols.md, section 3). */
@NullMarked
package org.splitpen.alternatives.xuepaillier;

import org.jspecify.annotations.NullMarked;
