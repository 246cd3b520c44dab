/** The protocol lindell17 (docs/other-protocols.md, section 6). */
@NullMarked
package org.splitpen.alternatives.lindell17;

import org.jspecify.annotations.NullMarked;
