/** Presigning and signing after Xue et al., and xue-ot (docs/protocol.md, sections 4 and 5). */
@NullMarked
package org.splitpen.protocol.xue;

import org.jspecify.annotations.NullMarked;
